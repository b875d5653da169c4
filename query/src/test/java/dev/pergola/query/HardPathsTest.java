package dev.pergola.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Graphs on which a careless search takes for ever, or all memory. */
class HardPathsTest {
    @Test
    void streamsThePathsOfAStar(@TempDir Path folder) {
        int leaves = 100_000;
        try (TestGraph graph = new TestGraph(folder).load(1, List.of())) {
            graph.rows(
                    "MATCH (hub:V) FOR i IN $leaves INSERT (hub)-[:E]->()", Map.of("leaves", TestGraph.range(leaves)));
            for (String pattern : List.of("(a)-[]-()-[]-(b)", "(a)-[]-{2}(b)", "TRAIL (a:!V)-[]-{2}(b)")) {
                assertThat(graph.rows(
                                "MATCH " + pattern + " RETURN element_id(b) LIMIT 20",
                                Map.of(),
                                Budget.DEFAULT.with(Limit.MEMORY, 200_000)))
                        .hasSize(20);
                assertThat(graph.counters.expandedEdges()).as(pattern).isLessThan(2000);
            }
        }
    }

    /** Vertex 30 hangs on vertex 0 by one edge. */
    @Test
    void copesWithACompleteGraph(@TempDir Path folder) {
        List<int[]> edges = new ArrayList<>(List.of(new int[] {30, 0, 1}));
        for (int i = 0; i < 30; i++) {
            for (int j = 0; j < i; j++) {
                edges.add(new int[] {i, j, 1});
            }
        }
        try (TestGraph graph = new TestGraph(folder).load(31, edges)) {
            String allTrails = "MATCH TRAIL (a)-[]-+(b) RETURN count(*)";
            Budget brief = Budget.DEFAULT.withTimeout(Duration.ofMillis(100));
            long quickest = Long.MAX_VALUE;
            for (int i = 0; i < 3; i++) {
                long start = System.nanoTime();
                assertThat(graph.failure(allTrails, Map.of(), brief)).startsWith("timeout: ");
                quickest = Math.min(quickest, System.nanoTime() - start);
            }
            assertThat(Duration.ofNanos(quickest)).isLessThan(Duration.ofMillis(200));

            assertThat(graph.rows("MATCH TRAIL (:V {id: 30})-[]-+(b) RETURN count(DISTINCT b)"))
                    .containsExactly("30");
            assertThat(graph.rows("MATCH SHORTEST 5 ACYCLIC (:V {id: 0})-[]-+(:V {id: 30}) RETURN count(*)"))
                    .containsExactly("1");
            assertThat(graph.rows("MATCH SHORTEST 5 ACYCLIC (:V {id: 30})-[]-+(b) RETURN count(*)"))
                    .containsExactly(String.valueOf(1 + 29 * 5));
            assertThat(graph.rows(
                            "MATCH p = ANY CHEAPEST TRAIL (a)-[e COST e.w]-+(a) RETURN count(*), max(path_cost(p))"))
                    .containsExactly("30|3");
        }
    }

    /** A tree of 5,461 vertices branches out from the source, and another leads to the target. */
    @Test
    void leavesAsideWhatLiesOnNoShortPathBetweenTwoVertices(@TempDir Path folder) {
        int tree = 5461;
        int source = 2 * tree;
        int target = source + 1;
        List<int[]> edges = new ArrayList<>(List.of(new int[] {source, 0, 1}, new int[] {tree, target, 1}));
        for (int child = 1; child < tree; child++) {
            edges.add(new int[] {(child - 1) / 4, child, 1});
            edges.add(new int[] {tree + child, tree + (child - 1) / 4, 1});
        }
        // Bridges from depth 2 to depth 2, and from depth 2 to depth 3.
        edges.addAll(List.of(new int[] {5, tree + 5, 1}, new int[] {6, tree + 7, 1}, new int[] {9, tree + 30, 1}));
        try (TestGraph graph = new TestGraph(folder).load(target + 1, edges)) {
            String path = " (:V {id: " + source + "})-[]->+(:V {id: " + target + "}) RETURN path_length(p)";
            assertThat(graph.rows("MATCH p = ALL SHORTEST" + path)).containsExactly("7", "7");
            assertThat(graph.counters.expandedEdges()).isLessThan(500);
            assertThat(graph.rows("MATCH p = SHORTEST 3" + path)).containsExactly("7", "7", "8");
            assertThat(graph.counters.expandedEdges()).isLessThan(1000);
            for (String mode : List.of("WALK", "TRAIL")) {
                assertThat(graph.rows("MATCH p = " + mode + path.replace("+", "{1,8}")))
                        .containsExactlyInAnyOrder("7", "7", "8");
                assertThat(graph.counters.expandedEdges()).isLessThan(500);
            }
            String inPairs = path.replace("-[]->+", "-[]->(-[]->(v WHERE v.id <> 5)-[]->)+");
            assertThat(graph.rows("MATCH p = ALL SHORTEST" + inPairs)).containsExactly("7", "7");
            assertThat(graph.counters.expandedEdges()).isLessThan(2500);
            String avoiding = path.replace("-[]->+", "(-[]->(v WHERE v.id <> 6))+");
            for (String selector : List.of("ANY SHORTEST", "ALL SHORTEST")) {
                assertThat(graph.rows("MATCH p = " + selector + avoiding)).containsExactly("7");
                assertThat(graph.counters.expandedEdges()).isLessThan(500);
            }
            assertThat(graph.rows("MATCH p = SHORTEST 4" + path)).containsExactly("7", "7", "8");
        }
    }

    @Test
    void passesAHubBetweenTwoVerticesWithoutReadingItsEdges(@TempDir Path folder) {
        List<int[]> edges = new ArrayList<>();
        for (int[] edge : new int[][] {{1, 2}, {2, 0}, {2, 0}, {0, 0}, {0, 3}, {3, 4}, {0, 5}, {5, 4}}) {
            edges.add(new int[] {edge[0], edge[1], 1});
        }
        for (int leaf = 6; leaf < 2000; leaf++) {
            edges.add(leaf % 2 == 0 ? new int[] {0, leaf, 1} : new int[] {leaf, 0, 1});
        }
        try (TestGraph graph = new TestGraph(folder).load(2000, edges)) {
            for (String edge : List.of("-[]->", "-[]-")) {
                String path = " (:V {id: 1})" + edge + "+(:V {id: 4}) RETURN path_length(p), count(*)";
                assertThat(graph.rows("MATCH p = ALL SHORTEST" + path)).containsExactly("4|4");
                assertThat(graph.counters.expandedEdges()).isLessThan(100);
                assertThat(graph.rows("MATCH p = SHORTEST 2 GROUPS" + path)).containsExactly("4|4", "5|4");
            }
        }
    }

    /** Each of 500 levels keeps one edge of a batch of 512. Their IDs and ends alone come to 4 MB. */
    @Test
    void chargesADeepSearchForTheEdgesThatItTurnsDown(@TempDir Path folder) {
        List<int[]> edges =
                IntStream.range(0, 1000).mapToObj(i -> new int[] {999, i, i}).toList();
        try (TestGraph graph = new TestGraph(folder).load(1000, edges)) {
            String loop = "-[e WHERE e.w = 999]->";
            for (String pattern : List.of(loop + "{500}", "(" + loop + "()-[f WHERE f.w = 999]->){250}")) {
                String text = "MATCH (:V {id: 999})" + pattern + "(z) RETURN z.id";
                assertThat(graph.rows(text)).containsExactly("999");
                assertThat(graph.failure(text, Map.of(), Budget.DEFAULT.with(Limit.MEMORY, 2_000_000)))
                        .startsWith("budget_exceeded: ");
            }
        }
    }

    @Test
    void followsAChainThatIsDeeperThanAStack(@TempDir Path folder) {
        int length = 10_000;
        List<int[]> edges = IntStream.range(0, length)
                .mapToObj(i -> new int[] {i, i + 1, 2})
                .toList();
        try (TestGraph graph = new TestGraph(folder).load(length + 1, edges)) {
            for (String prefix : List.of("TRAIL", "SIMPLE", "ALL SHORTEST", "SHORTEST 2 ACYCLIC")) {
                assertThat(graph.rows("MATCH p = " + prefix + " (:V {id: 0})-[]-+(:V {id: " + length + "})"
                                + " RETURN size(edges(p))"))
                        .containsExactly(String.valueOf(length));
            }
        }
    }
}
