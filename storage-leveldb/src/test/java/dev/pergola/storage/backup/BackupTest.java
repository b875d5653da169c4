package dev.pergola.storage.backup;

import static dev.pergola.storage.keyspace.lsm.Stores.assertFails;
import static dev.pergola.storage.keyspace.lsm.Stores.put;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.check.CheckReport;
import dev.pergola.storage.check.Damage;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.folder.Engines;
import dev.pergola.storage.keyspace.Engine;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.keyspace.lsm.Children;
import dev.pergola.storage.keyspace.lsm.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTest {
    private static final String ODD_NAME = "../zürich \n+%🌿";

    @TempDir
    Path root;

    private LiveDatabase live;
    private Path backup;
    private Path restored;

    @BeforeEach
    void fill() {
        backup = root.resolve("backup");
        restored = root.resolve("restored");
        live = new LiveDatabase(root.resolve("db"), Stores.ENGINE);
        live.folder.newGeneration();
        for (String graph : List.of("g", ODD_NAME)) {
            live.folder.createGraph(graph);
            live.addPair(graph, graph);
        }
        put(live.folder.journal(), "job", "unfinished");
    }

    @AfterEach
    void close() {
        live.close();
    }

    @Test
    void movesEveryKeyToTheOtherEngineAndBack() {
        Random random = new Random(1);
        for (int i = 0; i < 20; i++) {
            live.addPair("g", Stores.noise(random, i == 7 ? 600_000 : 20_000));
        }
        live.store("g").storePages(Duration.ofMinutes(1));
        live.folder.createGraph("empty");
        put(live.folder.system(), "A", "before the list of graphs");
        Map<String, Map<String, String>> expected = live.contents();

        for (Engine engine : List.of(Engines.named("rocksdb"), Stores.ENGINE)) {
            Path step = root.resolve("new/parents/" + live.folder.path().getFileName());
            BackupSummary written = live.backUp(step);
            assertThat(written.graphs()).containsExactly(ODD_NAME, "empty", "g");
            assertThat(written.keys())
                    .isEqualTo(
                            1 + expected.values().stream().mapToLong(Map::size).sum());
            assertThat(Backup.verify(step, BackupProgress.NONE, () -> false)).isEqualTo(written);

            Path target = root.resolve(step.getFileName() + "-again");
            RestoreSummary summary =
                    Restore.run(step, target, new RestoreOptions(engine, false), BackupProgress.NONE, () -> false);
            assertThat(summary.checks().get("g").edges()).isEqualTo(21);
            live.close();
            live = new LiveDatabase(target, Stores.ENGINE);
            assertThat(live.folder.engine()).isSameAs(engine);
            assertThat(live.contents().equals(expected)).isTrue();
            assertThat(Stores.contents(live.folder.system())).containsKey("A");
        }
        live.addPair("g", "still writable");
        live.folder.createGraph("another");
    }

    @Test
    void holdsEveryEarlierCommitWholeAndNoJournalEntryAheadOfItsGraph() {
        AtomicBoolean stop = new AtomicBoolean();
        AtomicInteger edges = new AtomicInteger(1);
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            while (!stop.get()) {
                live.addPair("g", "x");
                put(live.folder.journal(), "job", "" + edges.incrementAndGet());
            }
        });
        int before;
        try {
            while (edges.get() < 20 && !writer.isDone()) {
                Thread.onSpinWait();
            }
            before = edges.get();
            live.backUp(backup);
        } finally {
            stop.set(true);
            writer.join();
        }
        CheckReport report = restore(restored).checks().get("g");
        assertThat(report.vertices()).isEqualTo(2 * report.edges());
        try (DatabaseFolder database = DatabaseFolder.openExisting(restored)) {
            long journalled = Long.parseLong(Stores.contents(database.journal()).get("job"));
            assertThat(report.edges()).isGreaterThanOrEqualTo(Math.max(before, journalled));
        }
    }

    @Test
    void anImageIgnoresWhatHappensAfterIt() {
        Map<String, Map<String, String>> expected = live.contents();
        try (DatabaseImage image = live.capture()) {
            live.addPair("g", "later");
            live.folder.dropGraph(ODD_NAME);
            put(live.folder.journal(), "job", "finished");
            live.folder.system().compact();
            Backup.write(image, backup, BackupProgress.NONE, () -> false);
        }
        restore(restored);
        assertRestored(restored, expected);
    }

    @Test
    void overwritesNothingAndGoesInsideNoDatabaseOrBackup() throws IOException {
        live.backUp(Files.createDirectory(backup));
        Path occupied = Files.createDirectory(root.resolve("occupied"));
        Path file = Files.writeString(occupied.resolve("thesis.tex"), "mine");
        Path link = Files.createSymbolicLink(root.resolve("link"), live.folder.path());
        Path dangling = Files.createSymbolicLink(root.resolve("dangling"), root.resolve("nowhere"));
        List<String> before = DurableFiles.names(root);
        for (Consumer<Path> write : List.<Consumer<Path>>of(live::backUp, this::restore)) {
            for (Path target : List.of(occupied, file, backup, link, dangling)) {
                assertFails(ErrorCode.ALREADY_EXISTS, () -> write.accept(target));
            }
            for (Path target : List.of(link.resolve("scratch/x"), root.resolve("no/../db/x"), backup.resolve("x"))) {
                assertFails(ErrorCode.INVALID_ARGUMENT, () -> write.accept(target));
            }
        }
        assertThat(DurableFiles.names(root)).hasSameElementsAs(before);
        assertThat(DurableFiles.names(occupied)).containsExactly("thesis.tex");
        assertThat(file).hasContent("mine");
        verify(backup);
    }

    @Test
    void doesNotReplaceWhatAppearsAtItsPathMeanwhile() throws IOException {
        try (DatabaseImage image = live.capture()) {
            BackupProgress intruder = (stage, graph, keys, total) -> {
                assertFails(ErrorCode.ALREADY_EXISTS, () -> live.backUp(backup));
                backup.resolve("theirs").toFile().mkdirs();
            };
            assertFails(ErrorCode.ALREADY_EXISTS, () -> Backup.write(image, backup, intruder, () -> false));
        }
        assertThat(DurableFiles.names(backup)).containsExactly("theirs");
        assertThat(DurableFiles.names(root)).containsOnly("db", "backup");
    }

    @Test
    void aCancellationAtAnyStepLeavesNothing() throws IOException {
        try (DatabaseImage image = live.capture()) {
            cancelAtEachStep(cancelled -> Backup.write(image, backup, BackupProgress.NONE, cancelled));
        }
        cancelAtEachStep(cancelled -> Backup.verify(backup, BackupProgress.NONE, cancelled));
        cancelAtEachStep(
                cancelled -> Restore.run(backup, restored, RestoreOptions.defaults(), BackupProgress.NONE, cancelled));
        assertThat(DurableFiles.names(root)).containsOnly("db", "backup", "restored");
    }

    @Test
    void reportsEachKeyspaceUpToItsTotal() {
        BackupSummary written = live.backUp(backup);
        List<Long> totals = new ArrayList<>();
        BackupProgress progress = (stage, graph, keys, total) -> {
            if (keys == total) {
                totals.add(total);
            }
        };
        Backup.verify(backup, progress, () -> false);
        assertThat(totals).hasSize(3);
        assertThat(totals.stream().mapToLong(Long::longValue).sum()).isEqualTo(written.keys());
    }

    /** Stops for good at the first report of a stage, in each of a backup and two restores at once. */
    static final class Stall {
        private Stall() {}

        public static void main(String[] arguments) {
            BackupProgress stall = (stage, graph, keys, total) -> {
                if ("g".equals(graph) && stage != BackupProgress.Stage.LOADING) {
                    System.out.println(stage);
                    while (true) {
                        LockSupport.park();
                    }
                }
            };
            for (String target : List.of("restored", "empty")) {
                new Thread(() -> Restore.run(
                                Path.of("backup"), Path.of(target), RestoreOptions.defaults(), stall, () -> false))
                        .start();
            }
            Backup.write(
                    new LiveDatabase(Path.of("db"), Stores.ENGINE).capture(), Path.of("second"), stall, () -> false);
        }
    }

    @Test
    void aKillLeavesNothingThatCountsOrBlocksARetry(@TempDir Path childTemp) throws IOException {
        Map<String, Map<String, String>> expected = live.contents();
        live.backUp(backup);
        live.close();
        Path empty = Files.createDirectory(root.resolve("empty"));
        try (Children children = new Children(root, childTemp)) {
            assertThat(children.start(List.of(), List.of(), Stall.class)
                            .inputReader()
                            .lines()
                            .limit(3))
                    .containsExactlyInAnyOrder("WRITING", "CHECKING", "CHECKING");
        }
        assertThat(restored).doesNotExist();
        assertThat(root.resolve("second")).doesNotExist();
        assertFails(ErrorCode.DATABASE_NOT_FOUND, () -> DatabaseFolder.openExisting(empty));

        live = new LiveDatabase(root.resolve("db"), Stores.ENGINE);
        live.backUp(root.resolve("second"));
        for (Path target : List.of(restored, empty)) {
            restore(target);
            assertRestored(target, expected);
        }
        assertThat(DurableFiles.names(root)).containsOnly("db", "backup", "second", "restored", "empty");
    }

    @Test
    void restoresADamagedGraphOnlyIfAskedAndARepairCanMendIt() throws IOException {
        RestoreOptions lenient = new RestoreOptions(Stores.ENGINE, true);
        deleteFirstKey(Keys.IN);
        live.backUp(backup);
        Path empty = Files.createDirectory(root.resolve("empty"));
        for (Path target : List.of(restored, empty)) {
            assertFails(ErrorCode.CORRUPT_STORE, () -> restore(target)).hasMessageContaining("graph g was");
        }
        assertThat(restored).doesNotExist();
        assertThat(DurableFiles.names(empty)).containsOnly("pergola.lock");
        RestoreSummary summary = Restore.run(backup, empty, lenient, BackupProgress.NONE, () -> false);
        assertThat(summary.checks().get("g").damage()).containsKey(Damage.MISSING_ADJACENCY);

        deleteFirstKey(Keys.VERTEX);
        Path worse = root.resolve("worse");
        live.backUp(worse);
        assertFails(
                ErrorCode.CORRUPT_STORE, () -> Restore.run(worse, restored, lenient, BackupProgress.NONE, () -> false));
    }

    @Test
    void aDamagedBlockInTheDatabaseFailsTheBackup() throws IOException {
        live.addPair("g", Stores.noise(new Random(1), 50_000));
        live.close();
        Path graph = root.resolve("db/graphs/2");
        Stores.open(graph).close();
        Path table = Stores.files(graph, ".sst").get(0);
        Stores.flipBit(table, Files.size(table) / 2, 0);
        live = new LiveDatabase(root.resolve("db"), Stores.ENGINE);
        assertFails(ErrorCode.CORRUPT_STORE, () -> live.backUp(backup));
        assertThat(DurableFiles.names(root)).containsOnly("db");
    }

    @Test
    void refusesAnyChangeToItsFiles() throws IOException {
        live.backUp(backup);
        for (Path file : Stores.files(backup, "")) {
            byte[] sound = Files.readAllBytes(file);
            for (int position = 0; position < sound.length; position++) {
                Stores.flipBit(file, position, position % 8);
                boolean isVersion = file.endsWith("pergola.backup") && position == "pergola backup ".length();
                if (!isVersion) {
                    assertFails(ErrorCode.CORRUPT_STORE, () -> verify(backup));
                }
                Stores.flipBit(file, position, position % 8);
            }
            for (int length : new int[] {sound.length + 1, sound.length - 1, sound.length / 2, 0}) {
                Stores.setLength(file, length);
                assertRefused(ErrorCode.CORRUPT_STORE, file.getFileName().toString());
            }
            Files.delete(file);
            assertRefused(ErrorCode.CORRUPT_STORE, "is missing");
            Files.write(file, sound);
        }
        Path extra = Files.createFile(backup.resolve("graph-3.keys"));
        assertRefused(ErrorCode.CORRUPT_STORE, "does not list");
        Files.delete(extra);

        Path manifest = backup.resolve("pergola.backup");
        String text = Files.readString(manifest);
        Files.writeString(manifest, text.replace("backup 1", "backup 2"));
        assertRefused(ErrorCode.UNSUPPORTED_FORMAT, "format 2");
        Files.writeString(manifest, text);
        verify(backup);
        assertFails(ErrorCode.NOT_FOUND, () -> verify(root.resolve("nothing")));
        assertFails(ErrorCode.NOT_FOUND, () -> verify(root.resolve("db")));
    }

    @Test
    void refusesASoundFileOfTheSameSizeFromAnotherBackup() throws IOException {
        live.backUp(backup);
        put(live.folder.journal(), "job", "unfinishes");
        live.backUp(root.resolve("later"));
        Files.write(backup.resolve("system.keys"), Files.readAllBytes(root.resolve("later/system.keys")));
        assertRefused(ErrorCode.CORRUPT_STORE, "is not the file that the manifest lists");
    }

    private void cancelAtEachStep(Consumer<BooleanSupplier> work) throws IOException {
        List<String> before = DurableFiles.names(root);
        for (int step = 0; ; step++) {
            AtomicInteger left = new AtomicInteger(step);
            try {
                work.accept(() -> left.getAndDecrement() <= 0);
                assertThat(step).isGreaterThan(5);
                return;
            } catch (CodedException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED);
                assertThat(DurableFiles.names(root)).hasSameElementsAs(before);
            }
        }
    }

    private void deleteFirstKey(byte family) {
        live.close();
        try (Keyspace keyspace = Stores.open(root.resolve("db/graphs/2"));
                KeyView view = keyspace.view()) {
            KeyBatch batch = new KeyBatch();
            batch.delete(view.family(family).iterator().next().key());
            keyspace.write(batch);
        }
        live = new LiveDatabase(root.resolve("db"), Stores.ENGINE);
    }

    private void assertRefused(ErrorCode code, String message) {
        assertFails(code, () -> verify(backup)).hasMessageContaining(message);
        assertFails(code, () -> restore(restored)).hasMessageContaining(message);
        assertThat(restored).doesNotExist();
    }

    private static void assertRestored(Path target, Map<String, Map<String, String>> expected) {
        try (LiveDatabase copy = new LiveDatabase(target, Stores.ENGINE)) {
            assertThat(copy.contents()).isEqualTo(expected);
        }
    }

    private static void verify(Path folder) {
        Backup.verify(folder, BackupProgress.NONE, () -> false);
    }

    private RestoreSummary restore(Path target) {
        return Restore.run(backup, target, RestoreOptions.defaults(), BackupProgress.NONE, () -> false);
    }
}
