package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.QueryOptions;
import dev.pergola.Rows;
import dev.pergola.Session;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TableImportTest extends FreshDatabase {
    @AfterEach
    void leavesASoundDatabase() {
        assertThat(db.operations().check().isClean()).isTrue();
    }

    private Path file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }

    private Path numbered(String header, int from, int until, IntFunction<String> row) throws IOException {
        return file(
                "rows.csv",
                IntStream.range(from, until).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    private String rows(String query) {
        return db.execute(query).rows().stream()
                .map(row -> row.values().toString())
                .collect(Collectors.joining(" "));
    }

    @Test
    void repeatingAnImportChangesNothingUnlessThatIsAskedFor() throws IOException {
        // As one transaction, and by writing the tables anew.
        for (int count : new int[] {3, 3000}) {
            Path file = numbered("n", 0, count, Integer::toString);
            db.importTable("t", file);
            fixture.close();
            open();
            ImportSummary repeated = db.importTable("t", file);
            assertThat(repeated.outcome()).isEqualTo(ImportSummary.Outcome.REPEATED);
            assertThat(repeated.rowsByTable()).containsEntry("t", (long) count);
            assertThat(db.importTable("other" + count, file).outcome()).isEqualTo(ImportSummary.Outcome.IMPORTED);
            db.importFiles(
                    ImportRequest.builder().table("t").graph(file).again(true).build());
            assertThat(rows("SELECT count(*) FROM t")).isEqualTo("[" + 2 * count + "]");
            for (String emptying : new String[] {"DELETE FROM t", "TRUNCATE t"}) {
                db.execute(emptying);
                db.importTable("t", file);
                assertThat(rows("SELECT count(*) FROM t")).isEqualTo("[" + count + "]");
            }
            db.execute("DROP TABLE t");
        }
    }

    @Test
    void createsATableWithTheNarrowestTypes() throws IOException {
        Path file = file(
                "t.csv",
                "a,b,zip,price,day,at,ok,none\n1,x,007,1.5,2024-01-02,2024-01-02T03:04:05Z,true,\n1,y,,2,,,false,\n");
        assertThat(db.importTable("t", file, "A", "b").rowsByTable()).isEqualTo(Map.of("t", 2L));
        assertThat(db.execute("DESCRIBE t").rows().stream().map(row -> row.get("type")))
                .containsExactly("BIGINT", "TEXT", "TEXT", "DOUBLE", "DATE", "TIMESTAMP", "BOOLEAN", "TEXT");
        assertThat(rows("SELECT zip, day FROM t WHERE a = 1 AND b = 'x'")).isEqualTo("[007, 2024-01-02]");
        assertFails("unique_violation", () -> db.execute("INSERT INTO t (a, b) VALUES (1, 'y')"));
        assertFails("invalid_argument", () -> db.importTable("t", file, "a"));
    }

    @Test
    void withoutAKeyKeepsEqualRows() throws IOException {
        Path file =
                file("t.ndjson", "{\"a\": 1, \"j\": {\"k\": [1]}}\n{\"a\": 1, \"j\": {\"k\": [1]}}\n{\"j\": \"12\"}\n");
        db.importTable("t", file);
        assertThat(rows("SELECT a, typeof(j), count(*) FROM t GROUP BY a, j ORDER BY a"))
                .isEqualTo("[1, map, 2] [null, text, 1]");
    }

    @Test
    void readsCellsAsAnExistingTableHasThem() throws IOException {
        db.execute(
                "CREATE TABLE t (id SERIAL PRIMARY KEY, code TEXT, price DECIMAL(30,2), doc JSON, day DATE, state TEXT DEFAULT 'new')");
        db.importTable(
                "T",
                file("t.csv", "PRICE,code,doc,day\n12345678901234567890.125,1.50,\"{\"\"a\"\": 1}\",2024-02-29\n"));
        assertThat(rows("SELECT * FROM t")).isEqualTo("[1, 1.50, 12345678901234567890.13, {a=1}, 2024-02-29, new]");
        assertThat(assertFails("import_error", () -> db.importTable("t", file("u.csv", "prize\n1\n"))))
                .hasMessageContaining("Did you mean price?");
    }

    @Test
    void namesEveryFaultyLineAndLoadsNothingUnlessRowsMayBeRejected() throws IOException {
        db.execute(
                "CREATE TABLE p (id INT PRIMARY KEY); INSERT INTO p VALUES (1);"
                        + " CREATE TABLE t (id INT PRIMARY KEY, p INT REFERENCES p, n SMALLINT NOT NULL CHECK (n > 0)); INSERT INTO t VALUES (9, 1, 1)");
        Path file = file("t.csv", "id,p,n\n1,1,1\n1,1,1\n9,1,1\n2,2,1\n3,1,\n4,1,0\n5,1,99999\n6,,2\n");
        assertThat(assertFails("import_error", () -> db.importTable("t", file)))
                .hasMessageContainingAll(
                        "line 3: this t has the same id",
                        "line 4: t with id = 9",
                        "line 5: A row of t has p = 2",
                        "line 6: The column t.n cannot be NULL",
                        "line 7",
                        "line 8");
        assertThat(rows("SELECT id FROM t")).isEqualTo("[9]");

        Path rejects = folder.resolve("rejects.csv");
        db.importFiles(
                ImportRequest.builder().table("t").graph(file).rejects(rejects).build());
        assertThat(rows("SELECT id FROM t ORDER BY id")).isEqualTo("[1] [6] [9]");
        assertThat(rejects).content().contains("99999");
    }

    @Test
    void aRowMayReferToALaterOneButNotToNone() throws IOException {
        db.execute("CREATE TABLE t (id INT PRIMARY KEY, up INT REFERENCES t); INSERT INTO t VALUES (0, NULL)");
        assertThat(assertFails("import_error", () -> db.importTable("t", file("t.csv", "id,up\n1,2\n2,3\n"))))
                .hasMessageContaining("line 3");
        db.importTable("t", file("t.csv", "id,up\n1,2\n2,0\n"));
        assertThat(rows("SELECT count(*) FROM t")).isEqualTo("[3]");
    }

    @Test
    void aDryRunOrAFailureCreatesNoTable() throws IOException {
        Path file = file("t.csv", "id\n1\n1\n");
        assertThat(db.importFiles(ImportRequest.builder()
                                .table("t")
                                .graph(file)
                                .dryRun(true)
                                .build())
                        .rowsByTable())
                .containsEntry("t", 2L);
        assertThat(fixture.inside().folder().hasTables()).isFalse();
        assertFails("import_error", () -> db.importTable("t", file, "id"));
        assertThat(rows("SHOW TABLES")).isEmpty();
    }

    @Test
    void aLargeImportKeepsEverythingElseThatTheTablesHold() throws IOException {
        QueryOptions once = QueryOptions.DEFAULT.withRequestId("r");
        String first =
                "CREATE TABLE kept (id SERIAL PRIMARY KEY); INSERT INTO kept DEFAULT VALUES; CREATE VIEW v AS SELECT max(id) FROM kept;"
                        + " CREATE TABLE t (id SERIAL PRIMARY KEY, n INT, k INT REFERENCES kept); CREATE INDEX ON t (n); INSERT INTO t (n) VALUES (7);"
                        + " CREATE TABLE gone (a INT UNIQUE); INSERT INTO gone VALUES (1); DROP TABLE gone";
        db.execute(first, Map.of(), once);
        try (Session open = db.session();
                Rows reading = db.query("SELECT n FROM t", Map.of())) {
            open.execute("BEGIN; INSERT INTO kept DEFAULT VALUES");
            db.importTable("t", numbered("n,k", 0, 5000, i -> i + ",1"));
            assertFails("overloaded", () -> open.execute("COMMIT"));
            assertThat(List.of(reading.next(), reading.getLong(0), reading.next()))
                    .isEqualTo(List.of(true, 7L, false));
        }
        fixture.close();
        open();
        assertThat(db.execute(first, Map.of(), once).summary().replayed()).isTrue();
        assertThat(rows("SELECT id FROM t WHERE n = 7 ORDER BY id")).isEqualTo("[1] [9]");
        assertThat(rows("INSERT INTO t DEFAULT VALUES RETURNING id")).isEqualTo("[5002]");
        assertThat(rows("INSERT INTO kept DEFAULT VALUES; SELECT * FROM v")).isEqualTo("[3]");
    }

    @Test
    void anInterruptedImportLeavesTheTableAsItWas() throws IOException {
        db.execute("CREATE TABLE t (n INT); INSERT INTO t VALUES (1)");
        Thread caller = Thread.currentThread();
        ImportRequest request = ImportRequest.builder()
                .table("t")
                .graph(numbered("n", 0, 20_000, Integer::toString))
                .build();
        assertFails(
                "cancelled",
                () -> db.importFiles(null, request, (stage, part) -> {
                    if (stage.startsWith("Writing")) {
                        caller.interrupt();
                    }
                }));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(rows("INSERT INTO t VALUES (2); SELECT count(*) FROM t")).isEqualTo("[2]");
    }
}
