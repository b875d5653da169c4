package dev.pergola.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On a star, where 0 leads to each of 1 to 4,999 by an edge whose weight is the leaf, and each leaf to leaf % 7. */
class PlannerTest {
    private static final int SIZE = 5000;
    private static TestGraph star;

    @BeforeAll
    static void load(@TempDir Path folder) {
        List<int[]> edges = new ArrayList<>();
        for (int leaf = 1; leaf < SIZE; leaf++) {
            edges.add(new int[] {0, leaf, leaf});
            edges.add(new int[] {leaf, leaf % 7, -1});
        }
        star = new TestGraph(folder).load(SIZE, edges);
    }

    @AfterAll
    static void close() {
        star.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            MATCH (a:V) RETURN count(a);                                               5000; 0;     Count (:V)
            MATCH (:V)-[e:E]->(:V) RETURN count(e);                                    9998; 0;     Count ()-[:E]->()
            MATCH (:V {id: 0})-[]->(b) RETURN count(*);                                4999; 0;     Degree
            MATCH (:V {id: 3})-[]-(b) RETURN count(b);                                 715;  0;     Degree
            MATCH (a)-[]->(b:V) WHERE b.id = 4000 RETURN a.id;                         0;    1;     unique index v_id
            MATCH (a) MATCH (a)-[]->(b:V) FILTER b.id = 4000 RETURN a.id;              0;    1;     unique index v_id
            MATCH ()-[]->(b) RETURN b.id, count(*) ORDER BY 2 DESC, 1 LIMIT 1;         1|716; 0;    Degree
            MATCH (:V {id: 0})-[e]->(:V {id: 4000}) RETURN e.w;                        4000; 1;     ExpandInto
            MATCH (:V {id: 0})-[]->{1,30}(b) RETURN count(DISTINCT b);                 5000; 14997; BreadthFirstSearch
            MATCH (a)-[]->()-[]->()-[]->(b) RETURN count(DISTINCT b);                  5000; 29994; CountMatches
            MATCH (:V {id: 0})-[]->()-[]->()-[]->(b) RETURN count(DISTINCT b);         4999; 15003; Distinct
            MATCH p = ANY SHORTEST (:V {id: 7})-[]->+(:V {id: 9}) RETURN path_length(p); 2;  2;     BidirectionalSearch
            MATCH (a), (b) WHERE a.id = b.id + 4990 RETURN count(*);                   10;   0;     HashJoin
            MATCH ()-[e]->(), ()-[f]->() WHERE e.w = f.w * 2 RETURN count(*);          2499; 19996; HashJoin
            MATCH (a)-[e]->(b) WHERE b.id > 6 RETURN max(e.w);                         4999; 9998;  Scan (a)
            MATCH (a:V) RETURN a.id ORDER BY a.id % 10 DESC, a.id DESC LIMIT 1;        4999; 0;     TopK
            """)
    void readsNoMoreEdgesThanItMust(String query, String answer, long mostEdges, String step) {
        assertThat(star.rows(query)).containsExactly(answer);
        assertThat(star.counters.expandedEdges()).isLessThanOrEqualTo(mostEdges);
        assertThat(star.explain(query)).contains(step);
    }

    @Test
    void remembersTheVerdictOnEachVertexRightly() {
        long expected = 0;
        for (int leaf = 1; leaf < SIZE; leaf++) {
            expected += (leaf % 3 == 1 ? leaf : 0) - (leaf % 7 % 3 == 1 ? 1 : 0);
        }
        assertThat(
                        star.rows(
                                "FOR i IN [1, 2, 3] MATCH (:V {id: 0})-[]->{0,1}(a)-[e]->(b) FILTER b.id % 3 = 1 RETURN sum(e.w)"))
                .containsExactly(String.valueOf(3 * expected));
    }

    @Test
    void raisesNoErrorForRowsThatAreExcluded() {
        assertThat(star.rows("MATCH (a)-[e]->(b) WHERE e.w < 0 AND 5000 / a.id = 5000 RETURN a.id"))
                .containsExactly("1");
        assertThat(star.rows("MATCH (a) WHERE a.id = 0 OR 5000 / a.id = 5000 RETURN a.id"))
                .containsExactly("0", "1");
        assertThat(star.failure("MATCH (a)-[e]->(b) WHERE e.w > 0 AND 5000 / a.id = 5000 RETURN a.id"))
                .startsWith("arithmetic_error: line 1, column 43: Division by zero.");
    }

    @Test
    void plansAgainWhenWhatItReliedOnHasChanged(@TempDir Path folder) {
        try (TestGraph graph = new TestGraph(folder)) {
            String query = "MATCH (a:A)-[]->(b:B) RETURN count(*)";
            graph.rows("INSERT (:A:B)-[:R]->(:A:B)");
            Plan first = graph.plan(query);
            assertThat(graph.plan(query)).isSameAs(first);
            graph.rows("INSERT (:A)-[:R]->(:A)");
            assertThat(graph.rows(query)).containsExactly("1");

            Plan second = graph.plan(query);
            graph.rows("INSERT (:A)");
            assertThat(graph.plan(query)).isSameAs(second);
            graph.rows("FOR i IN $all INSERT (:A)", Map.of("all", TestGraph.range(100)));
            assertThat(graph.plan(query)).isNotSameAs(second);
        }
    }

    @Test
    void answersTheSameWithAnIndexWhereTextsAndDateTimesMix(@TempDir Path folder) {
        try (TestGraph graph = new TestGraph(folder)) {
            Instant noon = Instant.parse("2024-05-17T12:00:00Z");
            List<Object> values = List.of(noon, "2024-05-17T12:00:00Z", "2024-05-17T14:00:00+02:00", "noon", 1, 1.0);
            graph.rows("FOR v IN $values WITH OFFSET i INSERT (:T {i: i, v: v, k: 1})", Map.of("values", values));
            String query = "FOR v IN $values WITH OFFSET i MATCH (t:T {v: v, k: 1}) RETURN i, t.i";
            for (String access : List.of("HashJoin", "index t_v")) {
                assertThat(graph.explain(query)).contains(access);
                assertThat(graph.rows(query, Map.of("values", values)))
                        .containsExactlyInAnyOrder(
                                "0|0", "0|1", "0|2", "1|0", "1|1", "2|0", "2|2", "3|3", "4|4", "4|5", "5|4", "5|5");
                assertThat(graph.rows("MATCH (a:T) MATCH (t:T {v: [a]}) RETURN t"))
                        .isEmpty();
                assertThat(graph.rows("MATCH (t:T {v: $v}) RETURN t", Map.of("v", "x".repeat(100_000))))
                        .isEmpty();
                if (access.equals("HashJoin")) {
                    graph.index("t_v", "T", false, "v", "k");
                }
            }
        }
    }
}
