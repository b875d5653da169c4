package dev.pergola.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.query.budget.Budget;
import dev.pergola.storage.graph.Snapshot;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a complete graph with loops. */
class SubqueryTest {
    private static final int SIZE = 40;
    private static final String ENDLESS = "COUNT { (a)-[]->{12}(z) WHERE z.id + a.id < 0 }";

    private TestGraph graph;

    @BeforeEach
    void load(@TempDir Path folder) {
        graph = new TestGraph(folder)
                .load(
                        SIZE,
                        IntStream.range(0, SIZE * SIZE)
                                .mapToObj(i -> new int[] {i / SIZE, i % SIZE, i})
                                .toList());
    }

    @AfterEach
    void close() {
        graph.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RETURN " + ENDLESS,
                "FILTER a.id >= 0 AND " + ENDLESS + " > 0 RETURN a",
                "RETURN sum(1 + " + ENDLESS + ")"
            })
    void yieldsWhileItRuns(String rest) {
        try (Snapshot snapshot = graph.store.acquire();
                QueryRun run = graph.engine.start(
                        graph.plan("MATCH (a:V {id: 1}) " + rest), snapshot.reader(), Map.of(), Budget.DEFAULT)) {
            for (int slice = 0; slice < 10; slice++) {
                assertThat(run.advance(100_000).size()).isZero();
            }
            assertThat(run.done()).isFalse();
            assertThat(run.counters().expandedEdges()).isPositive();
        }
    }

    @Test
    void answersARepeatedVertexAlikeInEveryBatch() {
        assertThat(graph.rows("MATCH (a)-[e]->(b) FOR i IN [1, 2, 3]"
                        + " RETURN sum(COUNT { (b)-[]->(c) WHERE c.id < b.id } - b.id + 1), count(*)"))
                .containsExactly("4800|4800");
    }

    @Test
    void nestsAsDeeplyAsTheParserAllows() {
        String nested = "EXISTS { (a)-[]->(a) WHERE ".repeat(150) + "a.id < 3" + " }".repeat(150);
        assertThat(graph.rows("MATCH (a) WHERE " + nested + " RETURN count(*)")).containsExactly("3");
        String sides = "RETURN 1 AS x" + " EXCEPT RETURN 2 AS x".repeat(240);
        assertThat(graph.rows(sides)).containsExactly("1");
        assertThat(graph.failure(sides + " UNION ALL RETURN 2 AS x".repeat(20_000)))
                .startsWith("limit_exceeded");
    }

    @Test
    void failsOnlyForARowThatReachesIt() {
        String divides = "EXISTS { (a)-[]->(b) WHERE b.id = 10 / a.id }";
        assertThat(graph.rows("MATCH (a) WHERE a.id > 0 AND " + divides + " RETURN count(*)"))
                .containsExactly("39");
        assertThat(graph.rows("MATCH (a) WHERE a.id = 0 OR " + divides + " RETURN count(*)"))
                .containsExactly("40");
        assertThat(graph.failure("MATCH (a) WHERE " + divides + " RETURN count(*)"))
                .startsWith("arithmetic_error");
    }
}
