package dev.pergola.cases;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.query.budget.Limit;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cases whose text or graph is too large to write out. */
class LargeQueriesTest {
    private static final int LEAVES = 100_000;
    private static Pergola db;

    @BeforeAll
    static void open(@TempDir Path folder) {
        db = Pergola.open(folder);
        db.execute("INSERT (:One {n: 1})");
    }

    @AfterAll
    static void close() {
        db.close();
    }

    private static Object valueOf(String text) {
        return db.execute(text, Map.of(), QueryOptions.DEFAULT.withGraph("main"))
                .single()
                .get(0);
    }

    @Test
    void runsChainsOfFiftyThousandTerms() {
        String anyOf = IntStream.range(0, 50_000).mapToObj(i -> "v.n = " + i).collect(joining(" OR "));
        assertThat(valueOf("MATCH (v:One) WHERE " + anyOf + " RETURN count(*)")).isEqualTo(1L);
        String allOf = IntStream.range(2, 50_000).mapToObj(i -> "v.n < " + i).collect(joining(" AND "));
        assertThat(valueOf("MATCH (v:One) WHERE " + allOf + " RETURN count(*)")).isEqualTo(1L);
        assertThat(valueOf("MATCH (v:One) RETURN 0" + " + v.n".repeat(50_000))).isEqualTo(50_000L);
        assertThat(valueOf("MATCH (v:One) FOR x IN [0" + ", v.n".repeat(50_000) + "] RETURN sum(x)"))
                .isEqualTo(50_000L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            1 + 1 * (                       # v.n     # )  # 199
            false OR false XOR true AND true = ( # v.n = 1 # )  # true
            abs(                            # v.n     # )  # 1
            """)
    void runsTheDeepestNestingThatParses(String open, String core, String close, String value) {
        String expression = open.repeat(198) + core + close.repeat(198);
        assertThat(valueOf("MATCH (v:One) RETURN " + expression + " AS x, count(*) ORDER BY x"))
                .hasToString(value);
    }

    @Test
    void takesTwentyOfAStarsTenBillionPathsWithoutListingThem() {
        db.execute(
                "CREATE GRAPH star; USE star; INSERT (:Hub); MATCH (h:Hub) FOR i IN $leaves INSERT (h)-[:R]->()",
                Map.of("leaves", LongStream.range(0, LEAVES).boxed().toList()),
                QueryOptions.DEFAULT.withGraph("main"));
        QueryOptions frugal = QueryOptions.DEFAULT
                .withGraph("star")
                .withLimit(Limit.EXPANDED_EDGES, LEAVES / 10)
                .withLimit(Limit.MEMORY, 1 << 20);
        for (String hops : new String[] {"-[]-()-[]-", "-[]-{2}"}) {
            assertThat(db.execute("MATCH (a)" + hops + "(c) RETURN a, c LIMIT 20", Map.of(), frugal))
                    .hasSize(20);
        }
        assertThat(valueOf("USE star MATCH ()-[]-()-[]-() RETURN count(*)")).isEqualTo((long) LEAVES * LEAVES + LEAVES);
    }
}
