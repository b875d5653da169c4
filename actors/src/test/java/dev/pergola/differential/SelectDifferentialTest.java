package dev.pergola.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.Result;
import dev.pergola.Row;
import dev.pergola.cases.StorageSetup;
import dev.pergola.query.function.ColumnTypes;
import dev.pergola.storage.model.ColumnType;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded random queries in SQL, against H2. {@code -Dpergola.seed} and {@code -Dpergola.selects} give others and more. */
class SelectDifferentialTest {
    private static final long SEED = Long.getLong("pergola.seed", 1);
    private static final int QUERIES = Integer.getInteger("pergola.selects", 200);
    private static final String COLUMNS = "a BIGINT, b BIGINT, s VARCHAR(9), d DECIMAL(4,1), dt DATE";

    private static final List<String> SCHEMA = List.of(
            "CREATE TABLE t0 (id BIGINT PRIMARY KEY, " + COLUMNS + ")",
            "CREATE TABLE t1 (id BIGINT PRIMARY KEY, " + COLUMNS + ")",
            "CREATE TABLE t2 (id BIGINT NOT NULL, " + COLUMNS + ")",
            "CREATE TABLE t3 (id BIGINT PRIMARY KEY, " + COLUMNS + ")",
            "CREATE INDEX t1_a ON t1 (a)",
            "CREATE INDEX t1_b ON t1 (b, a)",
            "CREATE INDEX t3_s ON t3 (s)",
            "CREATE INDEX t3_d ON t3 (d)",
            "CREATE INDEX t3_dt ON t3 (dt)",
            "CREATE VIEW v0 AS SELECT x.id AS a, coalesce(y.b, 0) AS b, y.s FROM t0 x LEFT JOIN t1 y ON y.id = x.a",
            "CREATE VIEW v1 (a, b, s) AS SELECT a, count(*), max(s) FROM v0 WHERE b < 4 GROUP BY a");

    @ParameterizedTest
    @EnumSource
    void agreeWithH2(StorageSetup setup, @TempDir Path folder) throws SQLException {
        Dice dice = new Dice(SEED + setup.name().hashCode());
        try (Pergola db = Pergola.open(folder, setup.settings());
                Connection h2 = DriverManager.getConnection("jdbc:h2:mem:;DEFAULT_NULL_ORDERING=HIGH");
                Statement peer = h2.createStatement()) {
            for (String statement : definitions(dice)) {
                db.execute(statement);
                peer.execute(statement);
            }
            addGraphs(db);
            RandomSelect random = new RandomSelect(dice);
            int withRows = 0;
            List<String> differences = new ArrayList<>();
            for (int i = 0; i < QUERIES; i++) {
                String text = random.statement();
                String ours = RandomSelect.spelling(text, true);
                String place = "-Dpergola.seed=%d, query %d: %s".formatted(SEED, i, ours);
                List<String> actual = rowsOf(db, ours, place);
                List<String> expected;
                try {
                    expected = rowsOf(peer, RandomSelect.spelling(text, false));
                } catch (SQLNonTransientException e) {
                    // H2 fails within itself on about one query in ten thousand.
                    assertThat(e.getMessage()).contains("General error");
                    continue;
                }
                if (!random.ordered()) {
                    expected.sort(null);
                    actual.sort(null);
                }
                if (!actual.equals(expected)) {
                    differences.add(place + "\ngave " + actual + "\nH2   " + expected);
                }
                withRows += expected.isEmpty() ? 0 : 1;
            }
            assertThat(differences.stream().min(Comparator.comparingInt(String::length)))
                    .as("the shortest of %d differences", differences.size())
                    .isEmpty();
            assertThat(withRows).isGreaterThan(QUERIES / 3);
        }
    }

    private static List<String> definitions(Dice dice) {
        List<String> statements = new ArrayList<>(SCHEMA);
        for (int table = 0; table < 4; table++) {
            List<String> rows = new ArrayList<>();
            for (int id = 4 + dice.below(6); id >= 0; id--) {
                List<String> values = new ArrayList<>(List.of(
                        "" + dice.below(6),
                        "" + dice.below(6),
                        dice.pick("'a'", "'ab'", "'b'", "'B'", "''"),
                        dice.pick("0.5", "1.5", "2.0", "3"),
                        "DATE '2024-01-0" + (1 + dice.below(5)) + "'"));
                values.replaceAll(value -> dice.percent(15) ? "NULL" : value);
                rows.add("(" + id + ", " + String.join(", ", values) + ")");
            }
            statements.add("INSERT INTO t" + table + " VALUES " + String.join(", ", rows));
        }
        return statements;
    }

    /** The rows of t1 as edges between those of t0, once as a mapping and once as a copy. */
    private static void addGraphs(Pergola db) {
        db.execute("""
                CREATE PROPERTY GRAPH mapped VERTEX TABLES (t0)
                  EDGE TABLES (t1 SOURCE KEY (a) REFERENCES t0 (id) DESTINATION KEY (b) REFERENCES t0 (id));
                CREATE GRAPH native; USE native; CREATE UNIQUE INDEX by_id ON VERTEX t0 (id)""");
        String rows = "SELECT collect_list({id: id, a: a, b: b, s: s}) FROM ";
        db.execute(
                """
                USE native;
                FOR v IN $vertices INSERT (:t0 {s: v.s, b: v.b, a: v.a, id: v.id});
                FOR e IN $edges MATCH (x:t0 {id: e.a}), (y:t0 {id: e.b}) INSERT (x)-[:t1 {id: e.id, s: e.s}]->(y)""",
                Map.of(
                        "vertices", db.execute(rows + "t0").single().get(0),
                        "edges", db.execute(rows + "t1").single().get(0)));
    }

    private static List<String> rowsOf(Pergola db, String query, String place) {
        Result result;
        try {
            result = db.execute(query);
        } catch (RuntimeException e) {
            throw new AssertionError(place, e);
        }
        for (int column = 0; column < result.columns().size(); column++) {
            ColumnType type = result.columnTypes().get(column);
            for (Row row : type == null ? List.<Row>of() : result.rows()) {
                Object value = row.get(column);
                assertThat(value == null ? null : ColumnTypes.read(value, type))
                        .as("%s in %s", type, place)
                        .isEqualTo(value);
            }
        }
        List<String> rows = new ArrayList<>();
        result.forEach(row -> rows.add(row.get(0) + "|" + row.get(1) + "|" + row.get(2)));
        return rows;
    }

    private static List<String> rowsOf(Statement peer, String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet result = peer.executeQuery(query)) {
            while (result.next()) {
                rows.add(result.getObject(1, Long.class) + "|" + result.getObject(2, Long.class) + "|"
                        + result.getString(3));
            }
        }
        return rows;
    }
}
