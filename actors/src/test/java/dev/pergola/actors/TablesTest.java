package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Backups;
import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.Row;
import dev.pergola.Session;
import dev.pergola.Statements;
import dev.pergola.Summary;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.check.Damage;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.model.Definition;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What tables do across calls, threads and reopenings. What one text shows is in {@code tables.cases}. */
class TablesTest {
    private static final String FAMILY = "CREATE TABLE parent (id INT PRIMARY KEY, name TEXT);"
            + " CREATE TABLE child (id SERIAL PRIMARY KEY, parent INT REFERENCES parent); INSERT INTO parent VALUES (1, 'a')";

    @TempDir
    Path folder;

    private static List<List<Object>> rows(Statements db, String query) {
        return db.execute(query).rows().stream().map(Row::values).toList();
    }

    private static Object value(Statements db, String query) {
        return db.execute(query).single().get(0);
    }

    private static void fill(Pergola db, String table, int thousands) {
        db.execute("INSERT INTO " + table
                + " (id) WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 999)"
                + " SELECT a.i * 1000 + b.i FROM n a, n b WHERE a.i < " + thousands);
    }

    private static long storedRows(Fixture fixture) {
        return fixture.inside()
                .graphs()
                .read(GraphName.TABLES, tables -> tables.count(ElementKind.VERTEX, GraphReader.ANY_LABEL));
    }

    @Test
    void readingOrFailingCreatesNothingAndTablesAreNoGraph() {
        try (Fixture fixture = new Fixture(folder)) {
            assertThat(fixture.db.execute("ANALYZE; SHOW TABLES").rows()).isEmpty();
            assertFails("semantic_error", () -> fixture.db.execute("CREATE TABLE t (a NOTYPE)"));
            assertThat(fixture.inside().folder().hasTables()).isFalse();

            fixture.db.execute("CREATE TABLE t (a INT); CREATE INDEX on_a ON t (a); INSERT (:A)");
            assertThat(fixture.db.graphs()).containsExactly("main");
            assertThat(value(fixture.db, "SHOW INDEXES")).isEqualTo("on_a");
            assertFails("graph_not_found", () -> fixture.db.execute("USE `(tables)` MATCH (n) DETACH DELETE n"));
            assertFails("graph_not_found", () -> fixture.db.execute("DROP GRAPH `(tables)`"));
        }
    }

    @Test
    void countsRowsAndReplaysARequest() {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute(FAMILY);
            String text =
                    "INSERT INTO parent VALUES (1, 'b'), (2, 'c'), (3, 'd') ON CONFLICT (id) DO UPDATE SET name = excluded.name;"
                            + " UPDATE parent SET name = name; DELETE FROM parent WHERE id = 3";
            QueryOptions once = QueryOptions.DEFAULT.withRequestId("r");
            for (boolean replayed : new boolean[] {false, true}) {
                Summary summary = fixture.db.execute(text, Map.of(), once).summary();
                assertThat(summary.changes()).isEqualTo(ChangeCounts.ofRows(2, 4, 1));
                assertThat(summary.replayed()).isEqualTo(replayed);
            }
        }
    }

    @Test
    void keepsDecimalsAndDatesExactlyAcrossAReopening() {
        BigDecimal large = new BigDecimal("-123456789012345678901234567890.1234567890");
        LocalDate day = LocalDate.of(1969, 12, 31);
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute(
                    "CREATE TABLE t (n NUMERIC PRIMARY KEY, d DATE UNIQUE); INSERT INTO t VALUES ($n, $d), (0.10, NULL)",
                    Map.of("n", large, "d", day));
        }
        try (Fixture fixture = new Fixture(folder)) {
            Row row = fixture.db
                    .execute("SELECT n, d FROM t WHERE d = '1969-12-31' AND n < 0")
                    .single();
            assertThat(List.of(row.getDecimal("n"), row.getDate("d"))).containsExactly(large, day);
            assertThat(fixture.db
                            .execute("SELECT n FROM t WHERE n = $n", Map.of("n", 0.1))
                            .single()
                            .get(0))
                    .hasToString("0.10");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aNewChildAndTheDeletionOfItsParentNeverBothCommit(boolean childFirst) {
        try (Fixture fixture = new Fixture(folder);
                Session adding = fixture.db.session();
                Session deleting = fixture.db.session()) {
            fixture.db.execute(FAMILY);
            adding.execute("BEGIN; INSERT INTO child (parent) VALUES (1)");
            deleting.execute("BEGIN; DELETE FROM parent");
            (childFirst ? adding : deleting).execute("COMMIT");
            assertFails("version_conflict", () -> (childFirst ? deleting : adding).execute("COMMIT"));
        }
    }

    @Test
    void aTransactionLosesOnlyToChangesOfWhatItRestsOn() {
        try (Fixture fixture = new Fixture(folder);
                Session session = fixture.db.session()) {
            fixture.db.execute(FAMILY);
            session.execute("BEGIN; INSERT INTO child (parent) VALUES (1)");
            fixture.db.execute(
                    "UPDATE parent SET name = 'b'; INSERT INTO child (parent) VALUES (1); CREATE TABLE other (a INT)");
            session.execute("COMMIT");

            session.execute("BEGIN; INSERT INTO other VALUES (NULL)");
            fixture.db.execute("ALTER TABLE other ALTER a SET NOT NULL");
            assertFails("version_conflict", () -> session.execute("COMMIT"));

            session.execute("BEGIN; ALTER TABLE other ADD UNIQUE (a)");
            fixture.db.execute("INSERT INTO other VALUES (1), (1)");
            assertFails("version_conflict", () -> session.execute("COMMIT"));

            // The new table would take over the label of the empty one, and with it this row.
            fixture.db.execute("DELETE FROM other");
            session.execute("BEGIN; DROP TABLE other; CREATE TABLE other (b TEXT NOT NULL)");
            fixture.db.execute("INSERT INTO other VALUES (1)");
            assertFails("version_conflict", () -> session.execute("COMMIT"));

            session.execute("BEGIN; INSERT INTO parent VALUES (5, 'e')");
            fixture.db.execute("DROP TABLE parent CASCADE");
            assertFails("version_conflict", () -> session.execute("COMMIT"));
        }
    }

    @Test
    void racingStatementsLeaveNoOrphanAndRepeatNoIdentity() {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute(FAMILY);
            List<String> texts = List.of(
                    "INSERT INTO parent (id) VALUES ($k) ON CONFLICT DO NOTHING",
                    "INSERT INTO child (parent) VALUES ($k)",
                    "DELETE FROM parent WHERE id = $k",
                    "DELETE FROM child WHERE parent = $k");
            Random random = new Random(1);
            for (int round = 0; round < 40; round++) {
                List<CompletableFuture<Result>> calls = Stream.generate(() -> fixture.db
                                .executeAsync(
                                        texts.get(random.nextInt(texts.size())),
                                        Map.of("k", random.nextInt(2)),
                                        QueryOptions.DEFAULT)
                                .toCompletableFuture())
                        .limit(8)
                        .toList();
                for (CompletableFuture<Result> call : calls) {
                    if (call.handle((result, failure) -> failure != null).join()) {
                        assertFails("foreign_key_violation", call::join);
                    }
                }
                assertThat(rows(fixture.db, "SELECT * FROM child WHERE parent NOT IN (SELECT id FROM parent)"))
                        .isEmpty();
            }
        }
    }

    @Test
    void staysSoundWhileDefinitionsRaceWithWritesAndRepairs() {
        List<String> texts = List.of(
                "CREATE TABLE IF NOT EXISTS t (id SERIAL PRIMARY KEY, n INT, up INT REFERENCES t ON DELETE CASCADE)",
                "CREATE TABLE IF NOT EXISTS t (id SERIAL PRIMARY KEY, n INT NOT NULL DEFAULT 0, up INT)",
                "INSERT INTO t (n) VALUES (1), (2), (3), (4), (5), (6)",
                "INSERT INTO t (n, up) SELECT n, id FROM t LIMIT 40",
                "DELETE FROM t WHERE id % 5 = 0",
                "CREATE INDEX IF NOT EXISTS on_n ON t (n)",
                "DROP INDEX IF EXISTS on_n ON t",
                "ALTER TABLE t ADD IF NOT EXISTS extra SERIAL UNIQUE",
                "ALTER TABLE t DROP IF EXISTS extra",
                "TRUNCATE t",
                "DROP TABLE t");
        Random random = new Random(Long.getLong("pergola.seed", 2));
        try (Fixture fixture = new Fixture(folder, Fixture.SETTINGS.withPageGeometry(PageGeometry.TINY))) {
            for (int round = 0; round < Long.getLong("pergola.rounds", 30); round++) {
                List<CompletableFuture<Result>> calls = Stream.generate(
                                () -> fixture.start(texts.get(random.nextInt(texts.size())), QueryOptions.DEFAULT))
                        .limit(8)
                        .toList();
                if (round % 5 == 0) {
                    assertThat(fixture.db.operations().repair()).allMatch(repair -> repair.mended() == 0);
                }
                for (CompletableFuture<Result> call : calls) {
                    Throwable failure = call.handle((result, thrown) ->
                                    thrown instanceof CompletionException ? thrown.getCause() : thrown)
                            .join();
                    assertThat(failure == null ? "none" : ((PergolaException) failure).code())
                            .as("%s", failure)
                            .isIn("none", "table_not_found", "cancelled");
                }
                assertThat(fixture.db.operations().check().graphs().values())
                        .allSatisfy(report -> assertThat(report.examples()).isEmpty());
            }
        }
    }

    @Test
    void anIdentityGoesOnAfterAReopeningAndStartsAfreshInANewTable() {
        String next = "INSERT INTO child DEFAULT VALUES RETURNING id";
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute("BEGIN; " + FAMILY + "; " + next + "; ROLLBACK");
            assertThat(value(fixture.db, "BEGIN; " + FAMILY + "; " + next + "; COMMIT"))
                    .isEqualTo(1L);
            fixture.db.execute(next + "; DELETE FROM child");
        }
        try (Fixture fixture = new Fixture(folder)) {
            assertThat(value(fixture.db, next)).isEqualTo(3L);
            assertThat(value(fixture.db, "DROP TABLE child, parent; " + FAMILY + "; " + next))
                    .isEqualTo(1L);
        }
    }

    @Test
    void aDroppedTableIsGoneAtOnceAndItsRowsAreSwept() {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute("CREATE TABLE t (id INT PRIMARY KEY)");
            fill(fixture.db, "t", 20);
            fixture.db.execute(
                    "BEGIN; DROP TABLE t; CREATE TABLE t (id TEXT PRIMARY KEY); INSERT INTO t VALUES ('7'); COMMIT");
            assertThat(value(fixture.db, "SELECT * FROM t")).isEqualTo("7");
        }
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.operations().compact();
            assertThat(storedRows(fixture)).isEqualTo(1);
            assertThat(fixture.db.operations().check().isClean()).isTrue();
        }
    }

    @Test
    void altersATableThatNoTransactionCouldRewrite() throws IOException {
        Path file = Files.write(
                folder.resolve("ids.csv"),
                Stream.concat(Stream.of("id"), IntStream.range(0, 250_001).mapToObj(Integer::toString))
                        .toList());
        try (Fixture fixture = new Fixture(folder.resolve("db"))) {
            fixture.db.execute(FAMILY);
            fixture.db.importTable("t", file);
            assertFails(
                    "foreign_key_violation",
                    () -> fixture.db.execute("ALTER TABLE t ADD FOREIGN KEY (id) REFERENCES parent"));
            assertFails("unique_violation", () -> fixture.db.execute("ALTER TABLE t ADD n INT DEFAULT 1 UNIQUE"));
            assertFails(
                    "timeout",
                    () -> fixture.db.execute("ALTER TABLE t ADD n INT DEFAULT 1", Map.of(), Fixture.within(20)));
            fixture.db.execute("ALTER TABLE t ADD n BIGSERIAL PRIMARY KEY; INSERT INTO t (id) VALUES (-1)");
            assertThat(rows(fixture.db, "SELECT id FROM t WHERE n >= 250001"))
                    .containsExactly(List.of(250_000L), List.of(-1L));
        }
    }

    @Test
    void aBackupRestoresTablesViewsMappingsAndCounters() {
        try (Fixture fixture = new Fixture(folder.resolve("db"))) {
            fixture.db.execute(
                    FAMILY + "; INSERT INTO child (parent) VALUES (1); CREATE VIEW v AS SELECT name FROM parent;"
                            + " CREATE PROPERTY GRAPH g VERTEX TABLES (parent)");
            fixture.db.operations().backup(folder.resolve("backup"));
        }
        Backups.restore(folder.resolve("backup"), folder.resolve("copy"));
        try (Fixture fixture = new Fixture(folder.resolve("copy"))) {
            assertThat(fixture.db.graphs()).isEmpty();
            assertThat(rows(fixture.db, "SELECT * FROM v, GRAPH_TABLE (g MATCH (p) COLUMNS (p.id))"))
                    .containsExactly(List.of("a", 1L));
            assertThat(value(fixture.db, "INSERT INTO child (parent) VALUES (1) RETURNING id"))
                    .isEqualTo(2L);
            assertFails("foreign_key_violation", () -> fixture.db.execute("DELETE FROM parent"));
        }
    }

    @Test
    void repairMendsAnIndexOfATable() {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute(FAMILY);
        }
        try (DatabaseFolder files = DatabaseFolder.openExisting(folder);
                Keyspace keys = files.generation(DatabaseFolder.TABLES).open();
                KeyView view = keys.view()) {
            KeyBatch loss = new KeyBatch();
            view.family(Keys.UNIQUE).forEach(entry -> loss.delete(entry.key()));
            keys.write(loss);
        }
        try (Fixture fixture = new Fixture(folder)) {
            assertThat(fixture.db
                            .operations()
                            .check()
                            .graphs()
                            .get(DatabaseFolder.TABLES)
                            .damage())
                    .containsKey(Damage.MISSING_INDEX_ENTRY);
            fixture.db.operations().repair();
            assertThat(fixture.db.operations().check().isClean()).isTrue();
            assertFails("unique_violation", () -> fixture.db.execute("INSERT INTO parent VALUES (1, 'again')"));
        }
    }

    @Test
    void checkFindsAnOrphanAndAMappingWithoutItsTable() {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute(FAMILY + "; INSERT INTO child (parent) VALUES (1)");
            TableLoad.hold(fixture.inside(), true, () -> false, tables -> {
                Schema schema = tables.snapshot().header().schema();
                Definition lost = new Definition("g", "CREATE PROPERTY GRAPH g VERTEX TABLES (gone)", List.of(), 0);
                tables.transaction().define(schema.withCatalog(schema.catalog().withMapping("g", lost)));
                tables.transaction().deleteVertex(1);
                tables.commit();
                return tables;
            });
            assertThat(fixture.db
                            .operations()
                            .check()
                            .graphs()
                            .get(DatabaseFolder.TABLES)
                            .damage())
                    .containsOnlyKeys(Damage.BROKEN_CONSTRAINT, Damage.BROKEN_MAPPING);
        }
    }

    @Test
    void showCreateGivesStatementsThatMakeTheSameTable() {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute(
                    "CREATE TABLE \"a b\" (\"order\" INT GENERATED ALWAYS AS IDENTITY (START WITH -5 INCREMENT BY -2) PRIMARY KEY,"
                            + " up INT REFERENCES \"a b\" ON DELETE SET DEFAULT, p DECIMAL(5,1) DEFAULT -1 CHECK (p < 3) UNIQUE); CREATE INDEX ON \"a b\" (p, up)");
            List<List<Object>> first = rows(fixture.db, "SHOW CREATE TABLE \"a b\"");
            fixture.db.execute("DROP TABLE \"a b\"");
            first.forEach(row -> fixture.db.execute((String) row.get(0)));
            assertThat(rows(fixture.db, "SHOW CREATE TABLE \"a b\"")).hasSize(2).isEqualTo(first);
        }
    }
}
