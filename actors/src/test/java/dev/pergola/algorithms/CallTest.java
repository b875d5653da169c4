package dev.pergola.algorithms;

import static dev.pergola.algorithms.Calls.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.Row;
import dev.pergola.Session;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.budget.MemoryPool;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On a chain of 20,000 {@code C}, and two {@code P} with an edge each way whose weights are all faulty. */
class CallTest {
    private static final int CHAIN = 20_000;
    private static final String ENDLESS =
            "CALL label_propagation(2000000000, vertex_labels => 'P') YIELD value RETURN value";

    private static Pergola db;

    @BeforeAll
    static void open(@TempDir Path folder) {
        db = Pergola.open(folder);
        db.execute("CREATE UNIQUE INDEX c_id ON VERTEX C (id)");
        db.execute(
                "FOR i IN $ids INSERT (:C {id: i})",
                Map.of("ids", LongStream.range(0, CHAIN).boxed().toList()));
        db.execute("MATCH (a:C) MATCH (b:C {id: a.id + 1}) INSERT (a)-[:NEXT {huge: 9223372036854775000}]->(b)");
        db.execute(
                "INSERT (a:P {id: 0, same: 1})-[:TO {word: 'x', minus: -1, nan: CAST('NaN' AS FLOAT)}]->(:P {id: 'one', same: 1})"
                        + "-[:TO {word: 1, minus: 1, nan: 1}]->(a)");
    }

    @AfterAll
    static void close() {
        db.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            pagerank(iterations => 0)                            | invalid_argument   | an integer from 1
            pagerank(damping => 1.5)                             | invalid_argument   | from 0 to 1
            pagerank(sources => [])                              | invalid_argument   | at least one
            degree(direction => 'up')                            | invalid_argument   | 'both'
            degree(edge_labels => [NULL])                        | invalid_argument   | list of labels
            label_propagation(ties => 'random')                  | invalid_argument   | 'smallest'
            bfs()                                                | semantic_error     | source is missing
            bfs(NULL)                                            | invalid_argument   | a vertex or its ID
            bfs(1, vertex_labels => 'P')                         | vertex_not_found   | element ID 1
            degree(vertex_labels => 'P', id_property => 'id')    | type_error         | 'one'
            degree(vertex_labels => 'P', id_property => 'same')  | invalid_argument   | on two vertices
            distances(1)                                         | weight_missing     | from vertex
            pagerank(weight => 'word', edge_labels => 'TO')      | weight_not_numeric | text
            pagerank(weight => 'minus', edge_labels => 'TO')     | weight_negative    | -1
            distances(1, 'nan', edge_labels => 'TO')             | weight_not_finite  | NaN
            distances(1, 'huge', edge_labels => 'NEXT')          | weight_overflow    | 64-bit
            """)
    void refusesWhatWillNotDo(String call, String code, String words) {
        assertFails(code, words, () -> db.execute("CALL " + call + " YIELD value RETURN count(*)"));
    }

    @Test
    void saysWhetherItConverged() {
        String ending = ", vertex_labels => 'P') YIELD converged, iterations RETURN DISTINCT converged, iterations";
        assertThat(db.execute("CALL label_propagation(7" + ending).single().values())
                .containsExactly(false, 7L);
        assertThat(db.execute("CALL pagerank(7" + ending).single().values()).containsExactly(true, 1L);
    }

    @Test
    void warnsOfAnUnknownLabelAndMatchesNothing() {
        Result result =
                db.execute("CALL pagerank(vertex_labels => ['Q'], edge_labels => 'NEXY') YIELD value RETURN value");
        assertThat(result.rows()).isEmpty();
        assertThat(result.summary().warnings()).hasSize(2).anyMatch(warning -> warning.contains("NEXT"));
    }

    @Test
    void followsAChainOfAnyDepthWithinTheLeastBudget() {
        for (String call : List.of("bfs(1, 'both')", "strong_components('both', 'C')")) {
            Result result = db.execute(
                    "CALL " + call + " YIELD value RETURN count(*), max(value)", Map.of(), Calls.LEAST_BUDGET);
            assertThat(result.single().values())
                    .containsExactly((long) CHAIN, call.startsWith("bfs") ? CHAIN - 1L : 1L);
            assertThat(result.summary().counters().peakMemoryBytes()).isBetween(40_000L, 256L << 10);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "MEMORY, 262143",
        "EXPANDED_EDGES, 39997",
        "EXPANDED_EDGES_PER_VERTEX, 1",
        "VISITED_VERTICES, 19999",
        "FRONTIER, 1"
    })
    void obeysTheQuerysBudget(Limit limit, long tooLittle) {
        String query = "CALL bfs(9, 'both', 'C') YIELD value RETURN count(*)";
        assertFails(
                "budget_exceeded",
                limit.key(),
                () -> db.execute(query, Map.of(), QueryOptions.DEFAULT.withLimit(limit, tooLittle)));
        assertThat(db.execute(query, Map.of(), QueryOptions.DEFAULT.withLimit(limit, tooLittle + 1))
                        .single()
                        .getLong(0))
                .isEqualTo(CHAIN);
    }

    @Test
    void aTimeoutEndsTheWorkAndFreesItsMemory() {
        long before = MemoryPool.PROCESS.used();
        QueryOptions brief = QueryOptions.DEFAULT.withTimeout(Duration.ofMillis(50));
        assertFails("timeout", "50 ms", () -> db.execute(ENDLESS, Map.of(), brief));
        assertFails(
                "timeout", "50 ms", () -> db.execute("START TRANSACTION; " + ENDLESS + "; COMMIT", Map.of(), brief));
        assertThat(MemoryPool.PROCESS.used()).isEqualTo(before);
        assertThat(Thread.getAllStackTraces().values().stream().flatMap(frames -> List.of(frames).stream()))
                .noneMatch(frame -> frame.getClassName().contains("LabelPropagation"));
    }

    @Test
    void aSubqueryThatStopsEarlyLetsGoOfEachCall() {
        Row found = db.execute(
                        "MATCH (s:C) WHERE s.id < 20 AND EXISTS { CALL bfs(s) YIELD value RETURN value } RETURN count(*)",
                        Map.of(),
                        QueryOptions.DEFAULT.withLimit(Limit.MEMORY, 1 << 20))
                .single();
        assertThat(found.getLong(0)).isEqualTo(20);
    }

    @ParameterizedTest
    @ValueSource(strings = {"MATCH (a:A) INSERT (a)-[:R {w: 1}]->(a)", "INSERT (:A)", "MATCH ()-[r]->() SET r.w = 2"})
    void aTransactionLosesToACommitThatChangesWhatItComputed(String other, @TempDir Path folder) {
        try (Pergola own = Pergola.open(folder);
                Session session = own.session()) {
            own.execute("INSERT (:A)-[:R {w: 1}]->(:B)");
            session.execute("START TRANSACTION");
            session.execute("CALL pagerank(weight => 'w') YIELD value INSERT (:B {w: value})");
            own.execute(other);
            assertFails("version_conflict", "", () -> session.execute("COMMIT"));
        }
    }

    @Test
    void aTransactionDoesNotLoseToANewVertexOutsideItsLabel(@TempDir Path folder) {
        try (Pergola own = Pergola.open(folder);
                Session session = own.session()) {
            own.execute("INSERT (:A {d: 0})-[:R]->(:A {d: 0}), (:B)");
            session.execute("START TRANSACTION");
            session.execute("CALL degree(vertex_labels => 'A') YIELD vertex, value SET vertex.d = value");
            own.execute("INSERT (:B)");
            session.execute("COMMIT");
            assertThat(own.execute("MATCH (a:A) RETURN sum(a.d)").single().getLong(0))
                    .isEqualTo(2);
        }
    }

    @Test
    void seesItsTransactionsChangesAndCanWrite() {
        try (Session session = db.session()) {
            session.execute("START TRANSACTION");
            session.execute("MATCH (a:C {id: 0}), (b:C {id: 9}) INSERT (b)-[:NEXT]->(a)");
            session.execute("CALL strong_components() YIELD vertex, value FILTER value = 1 SET vertex.cyclic = TRUE");
            assertThat(session.execute("MATCH (c:C) WHERE c.cyclic RETURN count(*)")
                            .single()
                            .getLong(0))
                    .isEqualTo(10);
            session.execute("ROLLBACK");
        }
    }
}
