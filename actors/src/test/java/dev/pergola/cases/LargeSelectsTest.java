package dev.pergola.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Row;
import dev.pergola.Session;
import dev.pergola.query.budget.Limit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Queries in SQL that are long, deep or endless give their answer or a quick refusal. */
@Timeout(120)
class LargeSelectsTest {
    private static final String COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n%s) ";

    private Pergola db;

    @BeforeEach
    void open(@TempDir Path folder) {
        db = Pergola.open(folder);
        db.execute("CREATE TABLE t (x BIGINT PRIMARY KEY); INSERT INTO t VALUES (1)");
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void answersLongAndDeepQueries() {
        assertThat(number("SELECT count(*) FROM t" + each(200, i -> " JOIN t t" + i + " USING (x)")))
                .isEqualTo(1);
        assertThat(number("SELECT t200.x FROM t t0"
                        + each(200, i -> " LEFT JOIN t t%d ON t%1$d.x = t%d.x".formatted(i, i - 1))))
                .isEqualTo(1);
        assertThat(number("SELECT (".repeat(150) + "SELECT x" + ") FROM t GROUP BY x".repeat(150)))
                .isEqualTo(1);
        assertThat(number("SELECT sum(column1) FROM (VALUES (0)" + each(50_000, i -> ", (1)") + ")"))
                .isEqualTo(50_000);
    }

    @Test
    void doesNotMultiplyAColumnByTheLevelsThatRepeatIt() {
        assertThat(number("SELECT x + x AS x FROM (".repeat(60) + "SELECT x FROM t" + ")".repeat(60)))
                .isEqualTo(1L << 60);
        assertThat(number("WITH w0 AS (SELECT x FROM t)"
                        + each(120, i -> ", w%d AS (SELECT max(x) + 1 x FROM w%d)".formatted(i, i - 1))
                        + " SELECT x FROM w120"))
                .isEqualTo(121);
    }

    @Test
    void refusesWhatWouldDoubleAtEachLevel() {
        assertFails("limit_exceeded", "SELECT 1 FROM t" + each(40, i -> " FULL JOIN t t" + i + " USING (x)"));
        assertFails(
                "limit_exceeded",
                "WITH w0 AS (SELECT x FROM t)"
                        + each(40, i -> ", w%d AS (SELECT a.x FROM w%d a, w%2$d b)".formatted(i, i - 1))
                        + " SELECT x FROM w40");
        assertFails("limit_exceeded", "SELECT 1" + each(20_000, i -> " UNION SELECT 1"));
    }

    @Test
    void readsAPageInTheOrderOfAnIndexAndAgreesWithASort() {
        db.execute("""
                CREATE TABLE page (a TEXT, b INT, c INT, PRIMARY KEY (a, b)); CREATE INDEX ON page (c); CREATE INDEX ON page (a, c);
                INSERT INTO page SELECT ['', 'Z', 'a', 'ab', chr(65533), chr(128512)][value % 6], 1500 - value, nullif(value, 7)
                  FROM unnest(range(1, 3000))""");
        try (Session session = db.session()) {
            session.execute("BEGIN");
            session.execute("DELETE FROM page WHERE b % 5 = 0; INSERT INTO page VALUES ('a', -9999, 0), ('aa', 0, -1)");
            Map.ofEntries(
                            Map.entry("ORDER BY a, b", true),
                            Map.entry("WHERE a = 'a' ORDER BY b", true),
                            Map.entry("WHERE (a, b) > ('a', 1400) ORDER BY a, b", true),
                            Map.entry("ORDER BY a DESC, b DESC", true),
                            Map.entry("WHERE a = 'a' AND b < 900 ORDER BY a, b DESC", true),
                            Map.entry("WHERE a LIKE 'a%' ORDER BY a DESC, b DESC", true),
                            Map.entry("WHERE c > 2990 ORDER BY c DESC NULLS LAST", true),
                            Map.entry("ORDER BY a DESC, c DESC", true),
                            Map.entry("ORDER BY a DESC, c DESC NULLS LAST", false),
                            Map.entry("WHERE a IN ('ab', 'Z') ORDER BY b", false),
                            Map.entry("ORDER BY a, b DESC", false),
                            Map.entry("ORDER BY b", false),
                            Map.entry("ORDER BY c", false),
                            Map.entry("ORDER BY c DESC", false))
                    .forEach((order, inIndexOrder) -> {
                        String query = "SELECT * FROM page " + order;
                        assertThat(values(session, query + " LIMIT 3000"))
                                .as(order)
                                .isEqualTo(values(session, query));
                        assertThat(values(session, "EXPLAIN " + query + " LIMIT 5")
                                        .toString()
                                        .contains("in index order"))
                                .as(order)
                                .isEqualTo(inIndexOrder);
                    });
        }
    }

    @Test
    void seeksAVertexWhoseTableOnlyItsEdgeShows() {
        db.execute("""
                CREATE TABLE child (id INT PRIMARY KEY, x BIGINT REFERENCES t);
                INSERT INTO child SELECT value, 1 FROM unnest(range(1, 500));
                CREATE PROPERTY GRAPH g VERTEX TABLES (t, child) EDGE TABLES (child AS has SOURCE t DESTINATION child)""");
        String query = "SELECT x FROM GRAPH_TABLE (g MATCH (a)-[IS has]->(b) COLUMNS (a.x, b.id)) WHERE id = 7";
        assertThat(number(query)).isEqualTo(1);
        try (Session session = db.session()) {
            assertThat(values(session, "EXPLAIN " + query).toString()).doesNotContain("relation_table_scan");
        }
    }

    @Test
    void givesAParameterTheTypeOfWhatItStandsBeside() {
        assertThat(db.execute("SELECT coalesce(nullif(x, 1)::double, $n) / 2 FROM t", Map.of("n", 1L))
                        .single()
                        .get(0))
                .isEqualTo(0.5);
    }

    private static List<?> values(Session session, String query) {
        return session.execute(query).rows().stream().map(Row::values).toList();
    }

    @Test
    void endsAnEndlessRecursionAtItsTimeout() {
        assertThatThrownBy(() -> db.execute(
                        COUNTING.formatted("") + "SELECT count(*) FROM n",
                        Map.of(),
                        QueryOptions.DEFAULT.withLimit(Limit.TIMEOUT, 100)))
                .hasMessageContaining("timeout");
    }

    @Test
    void sortsAndNumbersWholePathsThroughTheDisk() {
        db.execute("FOR i IN range(1, 4000) INSERT (:A {i: i})-[:R {i: i}]->(:B)");
        String query = """
                SELECT count(*) FROM (SELECT p, row_number() OVER (ORDER BY p) n
                                      FROM GRAPH_TABLE (MATCH p = (:A)-[]->() COLUMNS (p)))
                WHERE nodes(p)[0].i = n AND edges(p)[0].i = n AND labels(nodes(p)[1]) = ['B']""";
        assertThat(db.execute(query, Map.of(), QueryOptions.DEFAULT.withLimit(Limit.MEMORY, 4 << 20))
                        .single()
                        .getLong(0))
                .isEqualTo(4000);
    }

    private static String each(int count, IntFunction<String> part) {
        return IntStream.rangeClosed(1, count).mapToObj(part).collect(Collectors.joining());
    }

    private long number(String query) {
        return db.execute(query).single().getLong(0);
    }

    private void assertFails(String code, String query) {
        assertThatThrownBy(() -> db.execute(query))
                .isInstanceOfSatisfying(
                        PergolaException.class, e -> assertThat(e.code()).isEqualTo(code));
    }
}
