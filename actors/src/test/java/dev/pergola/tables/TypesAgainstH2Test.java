package dev.pergola.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.Result;
import dev.pergola.query.format.CellText;
import dev.pergola.query.function.ScalarFunction;
import dev.pergola.query.function.Topic;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.value.ValueKind;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The types of columns, casts and results. */
class TypesAgainstH2Test {
    private static final long SEED = Long.getLong("pergola.seed", 1);
    private static final String REFUSED = "refused";

    private static Pergola db;
    private static Connection h2;

    @BeforeAll
    static void open(@TempDir Path folder) throws SQLException {
        db = Pergola.open(folder);
        h2 = DriverManager.getConnection("jdbc:h2:mem:;DEFAULT_NULL_ORDERING=HIGH");
    }

    @AfterAll
    static void close() throws SQLException {
        db.close();
        h2.close();
    }

    @Test
    void aCastTakesWhatAColumnTakes() throws SQLException {
        Map<String, String> values = Map.of(
                "SMALLINT", "70000;32767;32768;-32768;-32769;32767.4;32767.5;'70000';7e4",
                "INT", "2147483647;2147483648;-2147483648;-2147483649;'3000000000'",
                "BIGINT", "9223372036854775807;9223372036854775808",
                "DECIMAL(4,2)", "99.994;99.995;-100;1;'0.005'",
                "VARCHAR(3)", "'abc';123;1234",
                "TIME(9)",
                        "'9:05';'23:59:59.999999999';'24:00:00';'12:60:00';'noon';TIMESTAMP '1960-05-17 09:30:00.5'");
        int tables = 0;
        for (Map.Entry<String, String> type : values.entrySet()) {
            String table = "fit" + tables++;
            both("CREATE TABLE " + table + " (c " + type.getKey() + ")");
            for (String value : type.getValue().split(";", -1)) {
                String insert = "INSERT INTO " + table + " VALUES (" + value + ")";
                List<String> stored = theirs("SELECT c FROM FINAL TABLE (" + insert + ")");
                assertThat(ours(insert + " RETURNING c")).as(insert).isEqualTo(stored);
                assertThat(ours("SELECT CAST(" + value + " AS " + type.getKey() + ")"))
                        .as("%s as %s", value, type.getKey())
                        .isEqualTo(stored);
            }
        }
        assertThat(ours("RETURN CAST(3000000000 AS INTEGER)")).containsExactly("3000000000");
        assertThat(ours("RETURN CAST(70000 AS SMALLINT)")).containsExactly(REFUSED);
    }

    @Test
    void aCastCutsATextThatAColumnRefuses() throws SQLException {
        both("CREATE TABLE brief (c VARCHAR(3))");
        for (String query : List.of("SELECT CAST('abcd' AS VARCHAR(3))", "SELECT 'abcd'::varchar(3)")) {
            assertThat(ours(query)).isEqualTo(theirs(query)).containsExactly("abc");
        }
        assertThat(ours("RETURN CAST('a😀😀d' AS VARCHAR(3))")).containsExactly("a😀😀");
        assertThat(ours("INSERT INTO brief VALUES ('abcd')")).containsExactly(REFUSED);
        assertThat(ours("INSERT INTO brief VALUES (CAST('abcd' AS VARCHAR(3))) RETURNING c"))
                .containsExactly("abc");
    }

    @Test
    void aWriteEndsWhatIsKnownOfAPropertysType() {
        db.execute("CREATE GRAPH retyped; USE retyped INSERT (:A {p: 'text'})");
        assertThat(db.execute("USE retyped MATCH (a) CALL { RETURN a.p AS old } SET a.p = 1 RETURN old, a.p")
                        .columnTypes())
                .containsExactly(ColumnType.of(ColumnType.Base.TEXT), null);
    }

    @Test
    void aResultHasTheTypesOfItsColumnsWithoutAnyRow() throws SQLException {
        both(
                "CREATE TABLE e (s SMALLINT, i INT, b BIGINT, d DECIMAL(8,2), v VARCHAR(5), t TIME, dt DATE, ts TIMESTAMP, f BOOLEAN)");
        for (String query : List.of(
                "SELECT * FROM e",
                "SELECT x.*, y.d FROM (SELECT v, t FROM e ORDER BY i LIMIT 3) x LEFT JOIN e y ON x.v = y.v",
                "SELECT x.*, y.d FROM e x RIGHT JOIN e y ON x.i = y.i",
                "SELECT i, max(d), min(t), count(*), sum(i) FROM e GROUP BY i",
                "SELECT DISTINCT s, coalesce(i, b), CAST(v AS SMALLINT), (SELECT max(dt) FROM e) FROM e",
                "SELECT i > 1, v LIKE 'a%', v IS NULL, NOT f, f AND f, i IN (1, 2), EXISTS (SELECT 1 FROM e), -b FROM e",
                "SELECT i, v, t FROM e UNION SELECT b, v, t FROM e",
                "SELECT row_number() OVER (ORDER BY i), CASE WHEN f THEN ts END FROM e")) {
            List<String> expected = new ArrayList<>();
            try (Statement peer = h2.createStatement();
                    ResultSet rows = peer.executeQuery(query)) {
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    String name = rows.getMetaData().getColumnTypeName(i).replace("CHARACTER VARYING", "VARCHAR");
                    int size = rows.getMetaData().getPrecision(i);
                    expected.add(
                            name.equals("VARCHAR")
                                    ? name + "(" + size + ")"
                                    : name.equals("DECIMAL")
                                            ? name + "(" + size + ","
                                                    + rows.getMetaData().getScale(i) + ")"
                                            : name);
                }
            }
            assertThat(db.execute(query).columnTypes().stream().map(String::valueOf))
                    .as(query)
                    .isEqualTo(expected);
        }
        // H2 has neither of these.
        for (String from : List.of(
                "e x FULL JOIN e y ON x.i = y.i",
                "(SELECT * FROM e LIMIT 2) y, LATERAL (SELECT s, i, b, d, v, t, dt, ts, f LIMIT 1) x")) {
            assertThat(db.execute("SELECT x.* FROM " + from).columnTypes())
                    .as(from)
                    .isEqualTo(db.execute("SELECT * FROM e").columnTypes());
        }
    }

    @Test
    void aFunctionHasTheTypeOfItsExampleUnlessItsValuesDecide() {
        db.execute(
                "CREATE GRAPH examples; USE examples INSERT (:Person {name: 'Ann'})-[:KNOWS {since: 2015}]->(:Person {name: 'Bo'})");
        List<String> untyped = new ArrayList<>();
        for (Topic topic : Topic.values()) {
            for (ScalarFunction function : topic.functions()) {
                Result result = db.execute("USE examples MATCH p = ANY CHEAPEST (a)-[e COST e.since]->(b) RETURN "
                        + function.manual().example());
                ColumnType type = result.columnTypes().get(0);
                Object value = result.single().get(0);
                if (type != null && value != null) {
                    assertThat(type.kind()).as(function.manual().example()).isEqualTo(ValueKind.of(value));
                } else if (type == null && !(value instanceof List || value instanceof Map)) {
                    untyped.add(function.signature().name());
                }
            }
        }
        // Their examples give an item of JSON, a property of any element, or one of several kinds.
        assertThat(untyped)
                .containsOnly(
                        "head",
                        "last",
                        "json_value",
                        "source",
                        "destination",
                        "nodes",
                        "edges",
                        "path_cost",
                        "greatest");
    }

    @Test
    void aRecursiveQueryClaimsNoNarrowerTypeThanItsRowsHave() {
        assertThat(db.execute(
                                "WITH RECURSIVE n(i) AS (SELECT CAST(1 AS SMALLINT) UNION ALL SELECT i * 1000 FROM n WHERE i < 9999) SELECT i FROM n")
                        .columnTypes())
                .doesNotContain(ColumnType.of(ColumnType.Base.SMALLINT));
    }

    @Test
    void timesOfDayCompareSortAndGroup() throws SQLException {
        Random random = new Random(SEED);
        both("CREATE TABLE shift (id INT PRIMARY KEY, starts TIME(9) NOT NULL, ends TIME(9))");
        both("CREATE INDEX by_start ON shift (starts, id)");
        both("INSERT INTO shift VALUES "
                + IntStream.range(0, 300)
                        .mapToObj(id -> "(%d, '%d:%02d', %s)"
                                .formatted(
                                        id,
                                        random.nextInt(24),
                                        15 * random.nextInt(4),
                                        id % 9 == 0
                                                ? "NULL"
                                                : "TIME '%02d:00:00.%d'"
                                                        .formatted(random.nextInt(24), random.nextInt(3))))
                        .collect(Collectors.joining(", ")));
        for (String query : List.of(
                "SELECT id FROM shift WHERE starts BETWEEN '09:00' AND TIME '11:30:00' ORDER BY id",
                "SELECT id FROM shift WHERE starts IN ('09:00:00', '10:15') OR ends < starts ORDER BY id",
                "SELECT id FROM shift ORDER BY starts DESC, id DESC LIMIT 20 OFFSET 3",
                "SELECT id FROM shift WHERE id < 200 ORDER BY id DESC LIMIT 7",
                "SELECT DISTINCT ends FROM shift ORDER BY ends",
                "SELECT max(ends) FROM shift GROUP BY starts HAVING min(ends) > '03:00' ORDER BY starts",
                "SELECT count(*) FROM shift a JOIN shift b ON a.starts = b.ends",
                "SELECT coalesce(ends, '12:00') FROM shift ORDER BY id",
                "SELECT count(nullif(starts, '09:00:00')) + count(nullif(starts, '10:15:00')) FROM shift",
                "SELECT hour(starts) * 60 + extract(minute FROM starts) FROM shift ORDER BY id",
                "SELECT 'at ' || starts FROM shift ORDER BY id")) {
            assertThat(ours(query))
                    .as("-Dpergola.seed=%d: %s", SEED, query)
                    .isEqualTo(theirs(query))
                    .isNotEmpty()
                    .doesNotContain(REFUSED);
        }
        assertThat(ours("EXPLAIN SELECT id FROM shift WHERE starts > '23:00'").toString())
                .contains("index by_start");
        assertThat(ours("SELECT id FROM shift WHERE starts = 'noon'")).containsExactly(REFUSED);
        assertThat(ours("SELECT id FROM shift WHERE starts = DATE '2024-05-17'"))
                .containsExactly(REFUSED);
        assertThatThrownBy(() -> db.execute("SELECT extract(year FROM starts) FROM shift"))
                .hasMessageContaining("A time of day has no year");
    }

    @Test
    void takesTheTypeNamesOfOtherDatabasesOrSaysWhatToUse() {
        db.execute("""
    CREATE TABLE dialects (a INTEGER PRIMARY KEY AUTOINCREMENT, b int(11) unsigned NOT NULL, c MEDIUMTEXT,
      d VARYING CHARACTER(20), e CHARACTER LARGE OBJECT, f time(3) without time zone DEFAULT current_time,
      m time DEFAULT '10:00'::time without time zone,
      g timestamp(6) with time zone, h DOUBLE(10,2), i UNSIGNED BIG INT, j LONGBLOB, k NUMBER(5,1), l serial8)""");
        assertThat(db.execute("SELECT * FROM dialects").columnTypes())
                .hasToString(
                        "[INTEGER, BIGINT, TEXT, VARCHAR(20), TEXT, TIME, TIME, TIMESTAMP, DOUBLE, BIGINT, BLOB, DECIMAL(5,1), BIGINT]");
        Map.of(
                        "INTERVAL DAY TO SECOND",
                        "BIGINT",
                        "time with time zone",
                        "TIME",
                        "text[]",
                        "JSON",
                        "VARCHAR(9) ARRAY[3]",
                        "JSON",
                        "ENUM('a', 'b')",
                        "TEXT with CHECK",
                        "SET('a')",
                        "JSON",
                        "money",
                        "DECIMAL",
                        "bit varying(8)",
                        "BOOLEAN",
                        "varchar(9) CHARACTER SET utf8",
                        "VARCHAR without",
                        "varchar(max)",
                        "VARCHAR with a plain number")
                .forEach((type, advice) -> assertThatThrownBy(
                                () -> db.execute("CREATE TABLE other (c " + type + " NOT NULL)"))
                        .hasMessageContaining("Use ")
                        .hasMessageContaining(advice));
        assertThatThrownBy(() -> db.execute("CREATE TABLE other (a, b)")).hasMessageContaining("a needs a type");
        assertThatThrownBy(() -> db.execute("CREATE TABLE other (a INT, KEY by_a (a))"))
                .hasMessageContaining("Use CREATE INDEX");
    }

    private static void both(String statement) throws SQLException {
        db.execute(statement);
        try (Statement peer = h2.createStatement()) {
            peer.execute(statement);
        }
    }

    private static List<String> ours(String query) {
        try {
            return db.execute(query).rows().stream()
                    .map(row -> row.isNull(0) ? null : CellText.of(row.get(0)))
                    .toList();
        } catch (PergolaException e) {
            assertThat(e.code()).as(e.getMessage()).isIn("type_error", "arithmetic_error");
            return List.of(REFUSED);
        }
    }

    private static List<String> theirs(String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement peer = h2.createStatement();
                ResultSet rows = peer.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        } catch (SQLDataException e) {
            return List.of(REFUSED);
        }
        return values;
    }
}
