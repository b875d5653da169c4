package dev.pergola.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.Snapshot;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On 40 vertices, where i leads to i + 1, i + 2 and 3i. */
class BudgetTest {
    private static final int SIZE = 40;
    private static final String RUNAWAY = "MATCH (a)-[]-{1,40}(b) RETURN count(*)";
    private static final List<String> SEARCHES = List.of(
            "MATCH p = (:V {id: 1})-[]->{1,4}(b) RETURN b.id, sum(path_length(p)) ORDER BY 1",
            "MATCH p = TRAIL (:V {id: 1})-[]->{1,3}()-[]-(b) RETURN b.id, sum(path_length(p)) ORDER BY 1",
            "MATCH p = SHORTEST 3 ACYCLIC (:V {id: 1})((x)-[]->(y) WHERE x.id < y.id)+(:V {id: 9}) RETURN p, y",
            "MATCH p = ALL CHEAPEST (:V {id: 1})-[e COST e.w]->{1,4}(b) RETURN b.id, path_cost(p)",
            "MATCH p = ANY CHEAPEST (:V {id: 1})-[e COST e.w]->+(b) RETURN b.id, path_cost(p)",
            "FOR i IN [1, 2] MATCH p = ANY CHEAPEST (:V {id: i})-[e COST e.w]->{1,6}(:V {id: 38}) RETURN p",
            "MATCH p = SHORTEST 9 (:V {id: 1})-[]->+(:V {id: 38}) RETURN p",
            "MATCH p = ALL SHORTEST (:V {id: 1})(-[]->{1,2}(x)-[]->)+(:V {id: 38}) RETURN p, x",
            "MATCH (:V {id: 1})-[]->{2,5}(b) RETURN DISTINCT b.id",
            "MATCH p = ANY SHORTEST (a:V)-[]->+(b:V {id: 7}) RETURN p",
            "FOR i IN [1, 2] MATCH p = ANY SHORTEST (:V {id: i})-[]->{3,20}(:V {id: 38}) RETURN edges(p)");

    /** Each of these meets only some of the limits. */
    private static final List<String> CLAUSES = List.of(
            "MATCH (a)-[]->(b)-[]->(c), (a)-[]->(c) RETURN count(*)",
            "MATCH (a)<-[]-()-[]->(b)-[]->() WHERE a <> b OPTIONAL MATCH (a)-[e]->() RETURN count(*), count(e)",
            "MATCH (a), (b) WHERE a.id = b.id % 7 RETURN a.id, collect_list(b.id)",
            "MATCH (a WHERE a.id IN [1, 2, 3]) OPTIONAL MATCH ACYCLIC (a)-[]->{1,3}(b WHERE b.id > 20) RETURN a.id, b.id",
            "MATCH (a WHERE a.id < 5) FILTER NOT EXISTS { (a)-[]->{1,2}(b) WHERE b.id = 9 }"
                    + " RETURN a.id, COUNT { TRAIL (a)-[]->{2}() }",
            "MATCH (:V {id: 1})-[]->{1,2}(b) RETURN b.id AS x EXCEPT MATCH (:V {id: 2})-[]->(b) RETURN b.id AS x");

    private static TestGraph graph;

    @BeforeAll
    static void load(@TempDir Path folder) {
        List<int[]> edges = new ArrayList<>();
        for (int i = 0; i < SIZE; i++) {
            for (int target : new int[] {i + 1, i + 2, 3 * i}) {
                edges.add(new int[] {i, target % SIZE, i});
            }
        }
        graph = new TestGraph(folder).load(SIZE, edges);
    }

    @AfterAll
    static void close() {
        graph.close();
    }

    @ParameterizedTest
    @EnumSource(
            names = {"TIMEOUT", "FALLBACK_ROWS", "FALLBACK_TIME"},
            mode = EnumSource.Mode.EXCLUDE)
    void givesTheWholeAnswerOrTheErrorOfTheLimit(Limit limit) {
        SEARCHES.forEach(query -> assertThat(refusals(query, limit)).as(query).isPositive());
        assertThat(CLAUSES.stream().mapToInt(query -> refusals(query, limit)).sum())
                .isPositive();
    }

    /** Each query is run for enough rows to take some milliseconds, so that the clock stops it in many places. */
    @Test
    void givesTheWholeAnswerOrATimeout() {
        int timeouts = 0;
        for (String query : Stream.concat(SEARCHES.stream(), CLAUSES.stream()).toList()) {
            timeouts += refusals("FOR again IN range(1, 200) " + query, Limit.TIMEOUT);
        }
        assertThat(timeouts).isPositive();
    }

    /** Raises the limit from 1 until the query has given its whole answer three times. */
    private static int refusals(String query, Limit limit) {
        boolean timed = limit == Limit.TIMEOUT;
        boolean coarse = timed || limit == Limit.MEMORY || limit == Limit.BYTES;
        List<String> whole = graph.rows(query);
        int refusals = 0;
        int answers = 0;
        for (long allowed = 1; answers < 3; allowed += coarse ? 1 + allowed / 8 : 1) {
            try {
                assertThat(graph.rows(query, Map.of(), Budget.DEFAULT.with(limit, allowed)))
                        .isEqualTo(whole);
                answers++;
            } catch (CodedException e) {
                assertThat(e.code()).isEqualTo(timed ? ErrorCode.TIMEOUT : ErrorCode.BUDGET_EXCEEDED);
                assertThat(e)
                        .hasMessageContainingAll(" " + allowed + " ", (timed ? "(" : "raise ") + limit.key() + " ");
                refusals++;
                assertThat(allowed).as("a budget that is still too small").isLessThan(1 << 22);
            }
        }
        return refusals;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                RUNAWAY,
                "MATCH (a), (b), (c), (d), (e), (f), (g) WHERE a.id + b.id + c.id + d.id + e.id + f.id + g.id < 0 RETURN a",
                "MATCH (:V {id: 1})-[]->{2000000000}(b) RETURN DISTINCT b",
                "MATCH ANY SHORTEST (:V {id: 1})-[]->{2000000000,}(b:V {id: 2}) RETURN b",
                "MATCH (a)-[]-{30}(b) RETURN b.id ORDER BY b.id LIMIT 3"
            })
    void endsRunawayQueriesAtTheTimeout(String query) {
        graph.plan(query);
        long start = System.nanoTime();
        assertThat(graph.failure(query, Map.of(), Budget.DEFAULT.withTimeout(Duration.ofMillis(50))))
                .startsWith("timeout: ")
                .contains("50 ms");
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(2));
    }

    @Test
    void yieldsBetweenSlicesAndStopsWhenCancelledFromAnotherThread() {
        try (Snapshot snapshot = graph.store.acquire();
                QueryRun run = graph.engine.start(graph.plan(RUNAWAY), snapshot.reader(), Map.of(), Budget.DEFAULT)) {
            assertThat(run.advance(1_000_000).size()).isZero();
            assertThat(run.done()).isFalse();
            CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS).execute(run::cancel);
            assertThatThrownBy(() -> run.advance(Long.MAX_VALUE)).hasMessage("The query was cancelled.");
            assertThat(run.done()).isTrue();
        }
    }

    @Test
    void doesNotCountTheWaitForTheConsumer() throws InterruptedException {
        Budget budget = Budget.DEFAULT.withTimeout(Duration.ofMillis(400));
        Plan plan = graph.plan("MATCH (a), (b), (c) RETURN 1");
        try (Snapshot snapshot = graph.store.acquire();
                QueryRun patient = graph.engine.start(plan, snapshot.reader(), Map.of(), budget);
                QueryRun queued = graph.engine.start(plan, snapshot.reader(), Map.of(), budget)) {
            patient.advance(0);
            patient.awaitConsumer();
            queued.advance(0);
            Thread.sleep(410);
            assertThat(patient.advance(Long.MAX_VALUE).size()).isPositive();
            assertThatThrownBy(() -> queued.advance(0)).hasMessageContaining("timeout");
        }
    }

    @Test
    void sharesOnePoolBetweenRuns() {
        MemoryPool pool = new MemoryPool(4_000_000);
        QueryEngine engine = new QueryEngine(pool);
        Plan plan = graph.plan("MATCH (a), (b), (c) RETURN c.id ORDER BY b.id");
        try (Snapshot snapshot = graph.store.acquire()) {
            QueryRun first = engine.start(plan, snapshot.reader(), Map.of(), Budget.DEFAULT);
            first.advance(Long.MAX_VALUE);
            QueryRun second = engine.start(plan, snapshot.reader(), Map.of(), Budget.DEFAULT);
            assertThatThrownBy(() -> second.advance(Long.MAX_VALUE))
                    .isInstanceOfSatisfying(
                            CodedException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.OVERLOADED));
            first.close();
            assertThat(pool.used()).isZero();
        }
    }

    @Test
    void limitAndTopRowsNeedLittleMemory() {
        Budget small = Budget.DEFAULT.with(Limit.MEMORY, 1_000_000);
        assertThat(graph.rows("MATCH (a)-[]-()-[]-{1,9}(b), (c), (d) RETURN b.id LIMIT 20", Map.of(), small))
                .hasSize(20);
        assertThat(graph.counters.expandedEdges()).isLessThan(1000);
        String sorted = "MATCH (a), (b), (c) RETURN a.id, b.id, c.id ORDER BY 1 DESC, 3, 2 DESC";
        assertThat(graph.rows(sorted + " OFFSET 39 LIMIT 2", Map.of(), small)).containsExactly("39|0|0", "39|39|1");
        assertThat(graph.failure(sorted, Map.of(), small)).contains("maxMemoryBytes");
    }

    @Test
    void releasesTheTableOfASubqueryThatIsAnsweredOnce() {
        String joined = "COUNT { MATCH ()-[e]->(), ()-[f]->() WHERE e.w = f.w + 1 }";
        assertThat(graph.rows("RETURN " + joined)).containsExactly("351");
        long forOne = graph.counters.peakMemoryBytes();
        assertThat(forOne).isPositive();
        assertThat(graph.rows("RETURN " + joined + (" + " + joined).repeat(9))).containsExactly("3510");
        assertThat(graph.counters.peakMemoryBytes()).isLessThan(2 * forOne);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v%2$d || v%2$d", "[v%2$d, v%2$d]"})
    void chargesValuesThatDouble(String doubling) {
        String lets = IntStream.range(1, 100)
                .mapToObj(i -> ("LET v%1$d = " + doubling + " ").formatted(i, i - 1))
                .collect(Collectors.joining());
        assertThat(graph.failure(
                        "LET v0 = 'x' " + lets + "RETURN v99", Map.of(), Budget.DEFAULT.with(Limit.MEMORY, 1 << 22)))
                .contains("maxMemoryBytes");
    }
}
