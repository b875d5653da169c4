package dev.pergola.storage.folder;

import static dev.pergola.storage.keyspace.lsm.Stores.assertFails;
import static dev.pergola.storage.keyspace.lsm.Stores.bytes;
import static dev.pergola.storage.keyspace.lsm.Stores.contents;
import static dev.pergola.storage.keyspace.lsm.Stores.put;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.Engine;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.keyspace.SortedLoad;
import dev.pergola.storage.keyspace.lsm.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseFolderTest {
    @TempDir
    Path folder;

    @Test
    void keepsGraphsOfAnyNameInNumberedFolders() throws IOException {
        List<String> names = List.of("../../outside", "CON", "a/b", "main", "zürich \0 🌿");
        Path nested = folder.resolve("new/db");
        try (DatabaseFolder database = DatabaseFolder.open(nested)) {
            for (String name : names) {
                put(database.createGraph(name).open(), "index", "" + names.indexOf(name));
            }
            assertFails(ErrorCode.ALREADY_EXISTS, () -> database.createGraph("main"));
            assertFails(ErrorCode.INVALID_ARGUMENT, () -> database.createGraph(""));
            assertFails(ErrorCode.INVALID_ARGUMENT, () -> database.createGraph("\ud800"));
            assertFails(ErrorCode.LIMIT_EXCEEDED, () -> database.createGraph("x".repeat(2000)));
            assertThat(DurableFiles.names(nested.resolve("graphs"))).containsOnly("1", "2", "3", "4", "5");
        }
        try (DatabaseFolder database = DatabaseFolder.openExisting(nested)) {
            assertThat(database.graphs()).isEqualTo(names);
            for (String name : names) {
                assertThat(contents(database.generation(name).open())).containsEntry("index", "" + names.indexOf(name));
            }
        }
    }

    @Test
    void anUnquotedNameIgnoresCaseUnlessThatIsAmbiguous() {
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            database.createGraph("Social");
            assertThat(database.findGraph("SOCIAL", false)).isEqualTo("Social");
            assertThat(database.findGraph("SOCIAL", true)).isNull();

            database.createGraph("social");
            assertThat(database.findGraph("social", false)).isEqualTo("social");
            assertFails(ErrorCode.SEMANTIC_ERROR, () -> database.findGraph("SOCIAL", false));
        }
    }

    @Test
    void aReplacedGenerationServesItsReadersUntilItIsDeleted() throws IOException {
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            Keyspace old = database.createGraph("g").open();
            put(old, "key", "old");
            Generation draft = loaded(database, "new");
            Generation retired = database.publish("g", draft);
            draft.delete();
            assertThat(contents(old)).isEqualTo(Map.of("key", "old"));

            retired.delete();
            assertFails(ErrorCode.DATABASE_CLOSED, old::view);
            assertThat(generations()).containsExactly("2");
        }
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            assertThat(contents(database.generation("g").open())).isEqualTo(Map.of("key", "new"));
        }
    }

    @Test
    void openingDeletesWhatNoGraphOwns() throws IOException {
        Path spill;
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            assertThat(database.publish("kept", loaded(database, "1"))).isNull();
            database.createGraph("dropped");
            database.dropGraph("dropped");
            assertFails(ErrorCode.GRAPH_NOT_FOUND, () -> database.dropGraph("dropped"));
            loaded(database, "never published");
            database.newGeneration().load().newRun().add(bytes("never"), bytes("finished"));
            spill = Files.createFile(database.newScratchFolder().resolve("spill"));
        }
        Path strangersFile = Files.createFile(folder.resolve("notes.txt"));
        assertThat(generations()).hasSize(4);
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            assertThat(database.graphs()).containsExactly("kept");
            assertThat(generations()).containsExactly("1");
            assertThat(spill).doesNotExist();
            assertThat(strangersFile).exists();
        }
    }

    @Test
    void deletesNothingWhileAListedGenerationIsMissing() throws IOException {
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            database.createGraph("g");
        }
        Files.move(folder.resolve("graphs/1"), folder.resolve("graphs/2"));
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            assertFails(ErrorCode.CORRUPT_STORE, () -> database.generation("g").open());
            database.createGraph("h");
            assertThat(generations()).containsOnly("2", "3");
        }
    }

    @Test
    void anUnfinishedLoadCannotBePublished() throws IOException {
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            Generation draft = database.newGeneration();
            draft.load().newRun().add(bytes("a"), bytes("1"));
            assertThatIllegalStateException().isThrownBy(() -> database.publish("g", draft));
            draft.delete();
            assertThat(database.graphs()).isEmpty();
            assertThat(generations()).isEmpty();
        }
    }

    @Test
    void keepsADraftWhosePublishingMayHaveSucceeded() throws IOException {
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            put(database.system(), "filler", "x".repeat(5 << 20));
            Stores.blockNextLog(folder.resolve("system"));
            Generation draft = loaded(database, "1");
            assertFails(ErrorCode.COMMIT_OUTCOME_UNKNOWN, () -> database.publish("g", draft));
            draft.delete();
            assertThat(generations()).containsExactly("1");
        }
    }

    @Test
    void closingClosesEveryKeyspace() {
        DatabaseFolder database = DatabaseFolder.open(folder);
        Generation generation = database.createGraph("g");
        Keyspace keyspace = generation.open();
        database.close();
        database.close();
        assertFails(ErrorCode.DATABASE_CLOSED, keyspace::view);
        assertFails(ErrorCode.DATABASE_CLOSED, generation::open);
        assertFails(ErrorCode.DATABASE_CLOSED, () -> database.createGraph("h"));
    }

    @Test
    void leavesAPathThatIsNoDatabaseAlone() throws IOException {
        assertFails(ErrorCode.DATABASE_NOT_FOUND, () -> DatabaseFolder.openExisting(folder.resolve("missing")));
        assertFails(ErrorCode.DATABASE_NOT_FOUND, () -> DatabaseFolder.openExisting(folder));
        Path file = Files.createFile(folder.resolve("thesis.tex"));
        assertFails(ErrorCode.DATABASE_NOT_FOUND, () -> DatabaseFolder.openExisting(file));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> DatabaseFolder.open(folder));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> DatabaseFolder.open(file));
        assertThat(DurableFiles.names(folder)).containsExactly("thesis.tex");
    }

    @Test
    void refusesAMarkerThatItDoesNotKnow() throws IOException {
        DatabaseFolder.open(folder).close();
        Path marker = folder.resolve("pergola.format");
        String sound = Files.readString(marker);
        assertThat(sound).matches("pergola format 1\nengine " + Stores.ENGINE.name() + "\nchecksum [0-9a-f]{8}\n");
        for (int bit = 0; bit < sound.length() * Byte.SIZE; bit++) {
            byte[] flipped = sound.getBytes(UTF_8);
            flipped[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
            Files.write(marker, flipped);
            assertFails(ErrorCode.CORRUPT_STORE, () -> DatabaseFolder.open(marker.getParent()));
        }

        Files.writeString(marker, "pergola format 2\nanything else\n");
        assertFails(ErrorCode.UNSUPPORTED_FORMAT, () -> DatabaseFolder.open(folder))
                .hasMessageContaining("format 2");
        Files.writeString(marker, "pergola format 1\nengine other\n");
        assertFails(ErrorCode.UNSUPPORTED_FORMAT, () -> DatabaseFolder.open(folder));
        Files.writeString(marker, "pergola format 1\nengine lev");
        assertFails(ErrorCode.CORRUPT_STORE, () -> DatabaseFolder.open(folder));
        Files.delete(marker);
        assertFails(ErrorCode.CORRUPT_STORE, () -> DatabaseFolder.open(folder));
    }

    @Test
    void finishesACreationThatACrashBrokeOff() throws IOException {
        Files.createFile(folder.resolve("pergola.format.new"));
        Files.createFile(Files.createDirectory(folder.resolve("system")).resolve("MANIFEST-000001"));
        assertFails(ErrorCode.DATABASE_NOT_FOUND, () -> DatabaseFolder.openExisting(folder));
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            database.createGraph("g");
            assertThat(database.graphs()).containsExactly("g");
        }
    }

    @Test
    void aDatabaseKeepsTheEngineThatCreatedIt() {
        Engine rocksDb = Engines.named("rocksdb");
        try (DatabaseFolder database = DatabaseFolder.open(folder, rocksDb)) {
            put(database.createGraph("g").open(), "a", "1");
        }
        try (DatabaseFolder database = DatabaseFolder.open(folder, Engines.named("leveldb"))) {
            assertThat(database.engine()).isSameAs(rocksDb);
            assertThat(contents(database.generation("g").open())).containsOnlyKeys("a");
        }
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> Engines.named("other"));
    }

    @Test
    void theJournalSeesOnlyItsOwnKeys() {
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            database.createGraph("g");
            put(database.system(), "K", "beyond");
            try (Keyspace journal = database.journal()) {
                put(journal, "Gg", "1");
                put(journal, "", "2");
                put(journal, "gone", "3");
                KeyBatch delete = new KeyBatch();
                delete.delete(bytes("gone"));
                journal.write(delete);
            }
            try (KeyView view = database.journal().view()) {
                assertThat(contents(view)).isEqualTo(Map.of("Gg", "1", "", "2"));
                assertThat(view.find(bytes("Gg")).key()).isEqualTo(bytes("Gg"));
            }
            assertThat(contents(database.system())).containsOnlyKeys("Gg", "J", "JGg", "K");
        }
    }

    @Test
    void onlyChangesToTheListWaitWhileGraphsAreFixed() throws Exception {
        try (DatabaseFolder database = DatabaseFolder.open(folder)) {
            database.createGraph("g");
            FutureTask<Generation> drop = new FutureTask<>(() -> database.dropGraph("g"));
            List<String> seen = database.whileGraphsAreFixed(() -> {
                Thread dropper = new Thread(drop);
                dropper.start();
                while (dropper.isAlive() && dropper.getState() != Thread.State.BLOCKED) {
                    Thread.onSpinWait();
                }
                CompletableFuture.runAsync(() -> put(database.generation("g").open(), "a", "1"))
                        .join();
                return database.graphs();
            });
            drop.get();
            assertThat(seen).containsExactly("g");
            assertThat(database.graphs()).isEmpty();
        }
    }

    @Test
    void aPathWorksOrIsRefusedBeforeAnythingIsCreated() throws IOException {
        assumeTrue("UTF-8".equals(System.getProperty("sun.jnu.encoding")), "needs a UTF-8 locale");
        try (DatabaseFolder database = DatabaseFolder.open(folder.resolve("Zürich 東京"))) {
            put(database.createGraph("g").open(), "a", "1");
        }
        Path herb = Files.createDirectory(folder.resolve("🌿"));
        for (Path parent : List.of(herb, Files.createSymbolicLink(folder.resolve("link"), herb))) {
            assertFails(ErrorCode.INVALID_ARGUMENT, () -> DatabaseFolder.open(parent.resolve("db")))
                    .hasMessageContaining("emoji");
        }
        assertThat(herb).isEmptyDirectory();
        assertThat(DurableFiles.names(folder)).containsOnly("Zürich 東京", "🌿", "link");
    }

    private static Generation loaded(DatabaseFolder database, String value) {
        Generation draft = database.newGeneration();
        try (SortedLoad load = draft.load()) {
            load.newRun().add(bytes("key"), bytes(value));
            load.finish();
        }
        return draft;
    }

    private List<String> generations() throws IOException {
        return DurableFiles.names(folder.resolve("graphs"));
    }
}
