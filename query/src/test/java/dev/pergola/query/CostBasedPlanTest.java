package dev.pergola.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.ElementKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a random graph whose answers come from plain arrays. */
class CostBasedPlanTest {
    private static final int SIZE = 4000;
    private static final int DEGREE = 12;
    private static final String TRIANGLES = "MATCH (a:V)-[:E]->(b)-[:E]->(c), (a)-[:E]->(c) RETURN count(*)";

    private static final int[][] TARGETS = new int[SIZE][];
    private static TestGraph graph;

    @BeforeAll
    static void load(@TempDir Path folder) {
        Random random = new Random(7);
        List<int[]> edges = new ArrayList<>();
        for (int source = 0; source < SIZE; source++) {
            int near = source;
            TARGETS[source] =
                    random.ints(DEGREE, 0, 60).map(step -> (near + step) % SIZE).toArray();
            Arrays.stream(TARGETS[source]).forEach(target -> edges.add(new int[] {near, target, target % 97}));
        }
        graph = new TestGraph(folder).load(SIZE, edges);
        graph.rows("FOR i IN [5, 6] MATCH (a:V {id: i}), (b:V {id: 7}) INSERT (a)-[:RARE]->(b), (a)-[:OWNS]->(:Car)");
        graph.store.refreshStatistics();
    }

    @AfterAll
    static void close() {
        graph.close();
    }

    @Test
    void doesTheSameWorkWhateverOrderAPatternIsWrittenIn() {
        List<List<String>> parts = new ArrayList<>(List.of(
                List.of("(a)-[:OWNS]->(:Car)", "(:Car)<-[:OWNS]-(a)"),
                List.of("(a:V)-[:E]->(b:V)", "(b:V)<-[:E]-(a:V)"),
                List.of("(b)-[:E]->(c:V)", "(c:V)<-[:E]-(b)"),
                List.of("(d:V)-[:E]->(c)", "(c)<-[:E]-(d:V)")));
        Random random = new Random(1);
        Set<List<Object>> outcomes = new HashSet<>();
        for (int i = 0; i < 40; i++) {
            Collections.shuffle(parts, random);
            String pattern = parts.stream()
                    .map(spellings -> spellings.get(random.nextInt(2)))
                    .collect(Collectors.joining(i % 2 == 0 ? ", " : " MATCH "));
            String query = "MATCH " + pattern + " RETURN sum(a.id + b.id + c.id + d.id)";
            outcomes.add(List.of(graph.rows(query), graph.counters.expandedEdges()));
            assertThat(graph.counters.expandedEdges()).isLessThan(6000);
        }
        assertThat(outcomes).hasSize(1);
    }

    @Test
    void closesACycleByIntersection() {
        long triangles = 0;
        for (int[] targets : TARGETS) {
            for (int second : targets) {
                for (int third : TARGETS[second]) {
                    triangles += Arrays.stream(targets)
                            .filter(other -> other == third)
                            .count();
                }
            }
        }
        assertThat(graph.explain(TRIANGLES)).contains("Intersect", "Parallel");
        assertThat(graph.rows(TRIANGLES)).containsExactly(String.valueOf(triangles));
    }

    @Test
    void countsALongChainWithoutListingIt() {
        assertThat(graph.rows("MATCH (:V)" + "-[:E]->(:V)".repeat(8) + " RETURN count(*)"))
                .containsExactly(String.valueOf(SIZE * (long) Math.pow(DEGREE, 8)));
        // Each lane may count a vertex for itself.
        assertThat(graph.counters.expandedEdges())
                .isLessThanOrEqualTo(8L * SIZE * DEGREE * Runtime.getRuntime().availableProcessors());
    }

    @Test
    void subtractsTheMatchesThatAnInequalityExcludes() {
        long pairs = 0;
        for (int[] targets : TARGETS) {
            for (int first : targets) {
                pairs +=
                        Arrays.stream(targets).filter(second -> second != first).count();
            }
        }
        String query = "MATCH (a:V)<-[:E]-()-[:E]->(b:V)-[:E]->() WHERE a <> b RETURN count(*)";
        assertThat(graph.explain(query)).contains("SubtractMatches");
        assertThat(graph.rows(query)).containsExactly(String.valueOf(pairs * DEGREE));
    }

    @Test
    void scansARareEdgeLabelThroughItsKeys() {
        String query = "MATCH (a)-[:RARE]-(b) RETURN a.id, b.id";
        assertThat(graph.explain(query)).contains("SeekEdges", "native_label_scan");
        assertThat(graph.rows(query)).containsExactlyInAnyOrder("5|7", "6|7", "7|5", "7|6");
    }

    @Test
    void givesTheSameRowsInTheSameOrderOnAnyNumberOfLanes() {
        String query = "MATCH (a:V)-[:E]->(b)-[e:E]->(c) WHERE c.id % 3 = 0 RETURN e.w, sum(0.1 * a.id), count(*)";
        assertThat(graph.explain(query)).contains("Parallel");
        // This budget has room for one lane, and the default one for a lane on each core.
        List<String> alone = graph.rows(query, Map.of(), Budget.DEFAULT.with(Limit.MEMORY, 1 << 20));
        long paths = Arrays.stream(TARGETS)
                .flatMapToInt(Arrays::stream)
                .flatMap(second -> Arrays.stream(TARGETS[second]))
                .filter(third -> third % 3 == 0)
                .count();
        assertThat(alone.stream()
                        .mapToLong(row -> Long.parseLong(row.split("\\|", -1)[2]))
                        .sum())
                .isEqualTo(paths);
        assertThat(graph.rows(query)).isEqualTo(alone);
    }

    /** A plan that does not start with its scan runs on one thread. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "OPTIONAL MATCH (b)-[:OWNS]->(c) OPTIONAL MATCH (c)<-[]-(d) RETURN count(*), count(c), sum(d.id)",
                "OPTIONAL MATCH (b)-[:E]->(c WHERE c.id < a.id) RETURN a.id % 5 AS k, count(*), count(c) ORDER BY k",
                "FILTER NOT EXISTS { (b)-[:E]->(c) WHERE c.id = a.id + 70 } RETURN sum(COUNT { (b)-[e]->() WHERE e.w < 9 })",
                "OPTIONAL MATCH p = ACYCLIC (b)-[e:E WHERE e.w < 5]->{1,2}() RETURN sum(path_length(p)), count(*)",
                "OPTIONAL MATCH (b)-[r:RARE]-(c) RETURN a.id, b.id, c.id, type(r) ORDER BY 3, 1, 2 LIMIT 300"
            })
    void givesNestedClausesTheSameAnswersInLanes(String rest) {
        String query = "MATCH (a:V)-[:E]->(b) FILTER a.id + b.id > 0 " + rest;
        String serial = "FOR once IN [1] " + query;
        assertThat(graph.explain(query)).contains("Parallel");
        assertThat(graph.explain(serial)).doesNotContain("Parallel");
        assertThat(graph.rows(query)).isEqualTo(graph.rows(serial));
    }

    @Test
    void yieldsWhileALaneRunsALongSubquery() {
        String query = "MATCH (a:V)-[:E]->(b) RETURN sum(a.id + COUNT { (b)-[]->{12}(z) WHERE z.id + b.id < 0 })";
        assertThat(graph.explain(query)).contains("Parallel");
        Budget budget = Budget.DEFAULT.with(Limit.TIMEOUT, 5000);
        try (Snapshot snapshot = graph.store.acquire();
                QueryRun run = graph.engine.start(graph.plan(query), snapshot.reader(), Map.of(), budget)) {
            for (int slice = 0; slice < 10; slice++) {
                assertThat(run.advance(100_000).size()).isZero();
            }
            assertThat(run.done()).isFalse();
        }
    }

    @Test
    void keepsASubqueryThatMayHaveToSpillOutOfLanes() {
        assertThat(graph.explain(
                        "MATCH (a:V)-[:E]->(b) RETURN sum(a.id + COUNT { MATCH (b)-[]->(c) RETURN DISTINCT c })"))
                .doesNotContain("Parallel");
    }

    @Test
    void drawsOneAnswerForASubqueryThatReadsNothingOfTheRow() {
        String query =
                "MATCH (a:V)-[:E]->(b)-[:E]->(c) WHERE a.id + c.id >= 0 RETURN count(DISTINCT VALUE { RETURN %s })";
        assertThat(graph.explain(query.formatted("0.5"))).contains("Parallel");
        assertThat(graph.rows(query.formatted("random()"))).containsExactly("1");
    }

    @Test
    void holdsLanesToTheBudget() {
        String endless = "MATCH (a:V)-[:E]->{1,9}(b) RETURN sum(a.id + b.id)";
        assertThat(graph.explain(endless)).contains("Parallel");
        assertThat(graph.failure(endless, Map.of(), Budget.DEFAULT.with(Limit.TIMEOUT, 50)))
                .startsWith("timeout");
        assertThat(graph.failure(endless, Map.of(), Budget.DEFAULT.with(Limit.EXPANDED_EDGES, 1_000_000)))
                .contains("maxExpandedEdges");
        assertThat(graph.failure("MATCH (a:V)-[:E]->()-[:E]->(b) RETURN sum(b.id / (a.id - 3000))"))
                .startsWith("arithmetic_error");
    }

    @Test
    void listsAdjacencyWhenAnEdgeIndexWouldFindTooMuch() {
        graph.index(ElementKind.EDGE, "e_w", "E", false, "w");
        String query = "MATCH (a)-[e:E]->(b) WHERE e.w >= $least AND e.w < 97 RETURN count(*), sum(b.id - a.id)";
        assertThat(graph.explain(query)).contains("index e_w");
        for (int least : new int[] {0, 96, 97}) {
            LongSummaryStatistics steps = IntStream.range(0, SIZE)
                    .boxed()
                    .flatMapToLong(source -> Arrays.stream(TARGETS[source])
                            .filter(target -> target % 97 >= least)
                            .mapToLong(target -> (long) target - source))
                    .summaryStatistics();
            assertThat(graph.rows(query, Map.of("least", least)))
                    .containsExactly(steps.getCount() + "|" + (least == 97 ? "null" : steps.getSum()));
        }
    }
}
