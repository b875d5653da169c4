package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static dev.pergola.actors.Fixture.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Backups;
import dev.pergola.Export;
import dev.pergola.Graph;
import dev.pergola.ManualTransaction;
import dev.pergola.Pergola;
import dev.pergola.ReadSession;
import dev.pergola.Statements;
import dev.pergola.operations.DatabaseCheck;
import dev.pergola.operations.Progress;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.storage.check.Damage;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.graph.Snapshot;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Search indexes across snapshots, reopenings, damage, imports and backups. What one text shows is in {@code search.cases}. */
class SearchFilesTest {
    private static final String INDEXES = "CREATE FULLTEXT INDEX words ON VERTEX Doc (text);"
            + " CREATE VECTOR INDEX meaning ON VERTEX Doc (v) OPTIONS (dimensions => 2, similarity => 'euclidean')";

    @TempDir
    Path work;

    private Fixture open() {
        return new Fixture(work.resolve("db"));
    }

    private static void fill(Pergola db, int count) {
        db.execute("FOR i IN $ids INSERT (:Doc {id: i, text: 'old', v: [i, 0]})", Map.of("ids", numbers(count)));
        db.execute(INDEXES);
    }

    private static long matches(Statements reads, String word) {
        return reads.execute("CALL text_search('words', $word, k => 9999) RETURN count(*)", Map.of("word", word))
                .single()
                .getLong(0);
    }

    private static long nearest(Statements reads, double x) {
        return reads.execute(
                        "CALL vector_search('meaning', [$x, 0], k => 1) YIELD vertex RETURN vertex.id", Map.of("x", x))
                .single()
                .getLong(0);
    }

    private List<Path> searchFiles() throws IOException {
        try (Stream<Path> all = Files.walk(work.resolve("db"))) {
            return all.filter(file -> Files.isRegularFile(file)
                            && file.getParent().getParent().endsWith("search"))
                    .toList();
        }
    }

    private static void flipAByte(Path file) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            open.seek(open.length() / 2);
            int old = open.read();
            open.seek(open.length() / 2);
            open.write(~old);
        }
    }

    @Test
    void aSessionKeepsItsSnapshotWhileTheFilesMoveOnAndAreDropped() throws Exception {
        try (Fixture fixture = open()) {
            Pergola db = fixture.db;
            fill(db, 600);
            try (ReadSession before = db.graph().readSession()) {
                db.execute("MATCH (d:Doc WHERE d.id < 400) SET d.text = 'new', d.v = [-1 - d.id, 0]");
                db.execute("MATCH (d:Doc WHERE d.id >= 590) DELETE d");
                assertThat(List.of(matches(db, "new"), matches(db, "old"), nearest(db, 0), nearest(db, 999)))
                        .containsExactly(400L, 190L, 0L, 589L);
                for (String next : List.of("RETURN 1", "DROP INDEX words; DROP INDEX meaning")) {
                    db.execute(next);
                    assertThat(List.of(
                                    matches(before, "new"),
                                    matches(before, "old"),
                                    nearest(before, 7),
                                    nearest(before, 999)))
                            .containsExactly(0L, 600L, 7L, 599L);
                }
            }
        }
        assertThat(searchFiles()).isEmpty();
    }

    @Test
    void aTransactionThatSearchedLosesOnlyToACommitThatChangesTheIndex() {
        try (Fixture fixture = open()) {
            fill(fixture.db, 5);
            for (String text : List.of("NULL", "'unheard'")) {
                try (ManualTransaction transaction = fixture.db.graph().begin()) {
                    assertThat(matches(transaction, "unheard")).isZero();
                    transaction.execute("INSERT (:Doc {id: -1})");
                    fixture.db.execute("INSERT (:Doc {id: -2, text: " + text + "})");
                    assertThat(transaction.tryCommit().isPresent()).isEqualTo(text.equals("NULL"));
                }
            }
        }
    }

    @Test
    void logsOnlyChangesToSearchedPropertiesAndForgetsWhatTheFilesHold() {
        try (Fixture fixture = open()) {
            fill(fixture.db, 5);
            fixture.db.execute("MATCH (d:Doc) SET d.other = 1 INSERT (d)-[:R]->(:Else {text: 'x'})");
            assertThat(loggedCommits(fixture)).isZero();
            for (int i = 0; i < 10; i++) {
                fixture.db.execute("INSERT (:Doc {text: 'new'})");
            }
            assertThat(loggedCommits(fixture)).isPositive();
            assertThat(fixture.db.operations().check().isClean()).isTrue();
        }
        try (Fixture fixture = open()) {
            assertThat(fixture.db.operations().check().isClean()).isTrue();
            fixture.db.execute("INSERT (:Doc {text: 'new'})");
            assertThat(loggedCommits(fixture)).isOne();
        }
        try (Fixture fixture = open()) {
            assertThat(matches(fixture.db, "new")).isEqualTo(11);
        }
    }

    private static int loggedCommits(Fixture fixture) {
        OpenGraph graph = fixture.inside().graphs().enter(null);
        try (Snapshot snapshot = graph.store().acquire()) {
            return snapshot.view()
                    .read(new byte[] {Keys.SEARCH_LOG}, new byte[] {Keys.SEARCH_LOG + 1}, 99)
                    .size();
        } finally {
            graph.leave();
        }
    }

    @Test
    void buildsAnewWhicheverFileIsLostOrDamaged() throws IOException {
        try (Fixture fixture = open()) {
            fill(fixture.db, 50);
        }
        for (String ending : List.of(".cfs", ".cfe", ".si", "segments_1")) {
            for (boolean lost : List.of(false, true)) {
                List<Path> files = searchFiles().stream()
                        .filter(file -> file.toString().endsWith(ending))
                        .toList();
                assertThat(files).hasSize(2);
                for (Path file : files) {
                    flipAByte(file);
                    if (lost) {
                        Files.delete(file);
                    }
                }
                try (Fixture fixture = open()) {
                    assertThat(List.of(matches(fixture.db, "old"), nearest(fixture.db, 31)))
                            .containsExactly(50L, 31L);
                }
            }
        }
    }

    @Test
    void checkFindsDamageToOpenFilesAndRepairMendsIt() throws IOException {
        try (Fixture fixture = open()) {
            fill(fixture.db, 500);
            for (Path file : searchFiles()) {
                if (file.toString().endsWith(".cfs")) {
                    flipAByte(file);
                }
            }
            DatabaseCheck check = fixture.db.operations().check();
            assertThat(check.graphs().get("main").damage()).containsExactly(Map.entry(Damage.WRONG_SEARCH_INDEX, 2L));
            assertThat(check.isRepairable()).isTrue();
            assertThat(fixture.db.operations().repair().get(0).mended()).isEqualTo(2);
            assertThat(fixture.db.operations().check().isClean()).isTrue();
            assertThat(matches(fixture.db, "old")).isEqualTo(500);
        }
    }

    @Test
    void checkFindsSoundFilesThatHoldOtherValues() throws IOException {
        try (Fixture fixture = open();
                Fixture other = new Fixture(work.resolve("other"))) {
            fill(fixture.db, 5);
            other.db.execute(
                    "FOR i IN $ids INSERT (:Doc {id: i, text: 'odd', v: [i, 0]}); " + INDEXES,
                    Map.of("ids", numbers(5)));
        }
        for (Path file : searchFiles()) {
            Files.copy(
                    work.resolve("other").resolve(work.resolve("db").relativize(file)),
                    file,
                    StandardCopyOption.REPLACE_EXISTING);
        }
        try (Fixture fixture = open()) {
            assertThat(fixture.db.operations().check().graphs().get("main").examplesOf(Damage.WRONG_SEARCH_INDEX))
                    .containsExactly("the fulltext index words holds other values than the records");
            fixture.db.operations().repair();
            assertThat(matches(fixture.db, "old")).isEqualTo(5);
        }
    }

    @Test
    void aRestoredDatabaseSearchesWhatItsBackupHeld() {
        try (Fixture fixture = open()) {
            fill(fixture.db, 20);
            fixture.db.execute("INSERT (:Doc {id: 77, text: 'old', v: [77, 0]})");
            fixture.db.operations().backup(work.resolve("backup"));
            fixture.db.execute("MATCH (d:Doc) DELETE d");
        }
        Backups.restore(work.resolve("backup"), work.resolve("restored"));
        try (Fixture restored = new Fixture(work.resolve("restored"))) {
            assertThat(List.of(matches(restored.db, "old"), nearest(restored.db, 99)))
                    .containsExactly(21L, 77L);
            assertThat(restored.db.operations().check().isClean()).isTrue();
        }
    }

    @Test
    void importsAreSearchedAndRefuseAWrongLength() throws IOException {
        try (Fixture fixture = open()) {
            Pergola db = fixture.db;
            db.execute(INDEXES);
            // The first builds a new generation, and the second adds to it.
            for (int id = 1; id <= 2; id++) {
                ImportRequest wrong = requestFor(id, "[1, 2, 3]");
                assertThat(assertFails("import_error", () -> db.importFiles(null, wrong, ImportProgress.NONE)))
                        .hasMessageContaining("has 3 items");
                db.importFiles(null, requestFor(id, "[" + id + ", 0]"), ImportProgress.NONE);
                assertThat(List.of(matches(db, "imported"), nearest(db, 9))).containsOnly((long) id);
            }
        }
    }

    @Test
    void anExportCarriesTheIndexes() throws IOException {
        try (Fixture fixture = open()) {
            fill(fixture.db, 5);
            Path file = work.resolve("export.json");
            try (Export export = fixture.db.export("main", ExportFormat.JSON)) {
                export.writeTo(file, Progress.NONE);
            }
            fixture.db.importFiles("copy", ImportRequest.builder().graph(file).build(), ImportProgress.NONE);
            Graph copy = fixture.db.graph("copy");
            assertThat(List.of(matches(copy, "old"), nearest(copy, 3))).containsExactly(5L, 3L);
        }
    }

    private ImportRequest requestFor(int id, String vector) throws IOException {
        String node = "{\"id\": " + id + ", \"labels\": [\"Doc\"], \"text\": \"imported\", \"v\": " + vector + "}";
        Path file = Files.writeString(
                Files.createTempFile(work, "graph", ".json"), "{\"nodes\": [" + node + "], \"edges\": []}");
        return ImportRequest.builder().graph(file).build();
    }

    @Test
    void rowsThatAreImportedIntoATableAreSearched() throws IOException {
        try (Fixture fixture = open()) {
            fixture.db.execute(
                    "CREATE TABLE t (id INT, body TEXT); INSERT INTO t VALUES (-1, 'rare'); CREATE FULLTEXT INDEX words ON t (body)");
            String rows = IntStream.range(0, 3000)
                    .mapToObj(i -> i + (i == 2500 ? ",rare\n" : ",usual\n"))
                    .collect(Collectors.joining());
            fixture.db.importTable("t", Files.writeString(work.resolve("t.csv"), "id,body\n" + rows));
            assertThat(fixture.db
                            .execute("SELECT sum(id) FROM text_search('words', 'rare')")
                            .single()
                            .get(0))
                    .isEqualTo(2499L);
            assertThat(fixture.db.operations().check().isClean()).isTrue();
        }
    }
}
