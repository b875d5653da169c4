package dev.pergola.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Aggregates over the edges of one path. */
class PathAggregateTest {
    /**
     * Each of two conditions fails for the rows that the other rejects, so the filter tries them row by row. Each failure
     * comes while a text of 2 kB is charged: to the accumulator, the distinct values or the argument.
     */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "median($values[(i + e.w + SHIFT) % 2]) < 0",
                "sum(DISTINCT $values[(i + e.w + SHIFT) % 2]) < 0",
                "count([$values[0] || CAST(i AS STRING), 1 / ((i + e.w + SHIFT) % 2)]) < 0"
            })
    void releasesItsMemoryWhenAFilterGoesOnAfterAnError(String condition, @TempDir Path folder) {
        String query = "FOR i IN range(1, 40000) MATCH (:V {id: 0})-[e:E]->{1,2}() WHERE "
                + condition.replace("SHIFT", "0") + " AND " + condition.replace("SHIFT", "1") + " RETURN count(*)";
        Map<String, Object> parameters = Map.of("values", List.<Object>of("x".repeat(1000), 1L));
        try (TestGraph graph = new TestGraph(folder)) {
            graph.load(2, List.of(new int[] {0, 1, 0}));
            assertThat(graph.rows(query, parameters, Budget.DEFAULT.with(Limit.MEMORY, 1 << 24)))
                    .containsExactly("0");
        }
    }
}
