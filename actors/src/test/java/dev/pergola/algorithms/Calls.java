package dev.pergola.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Row;
import dev.pergola.query.budget.Limit;
import java.util.HashMap;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Calls algorithms on vertices that have an integer {@code id}. */
final class Calls {
    static final QueryOptions LEAST_BUDGET = QueryOptions.DEFAULT.withLimit(Limit.MEMORY, 256 << 10);

    private Calls() {}

    static Map<Integer, Number> values(Pergola db, String call, QueryOptions options) {
        Map<Integer, Number> values = new HashMap<>();
        try (var rows = db.query("CALL " + call + " YIELD vertex, value RETURN vertex.id, value", Map.of(), options)) {
            while (rows.next()) {
                Row row = rows.row();
                assertThat(values.put((int) row.getLong(0), (Number) row.get(1)))
                        .isNull();
            }
        }
        return values;
    }

    static void assertClose(Map<Integer, Number> found, Map<Integer, Number> expected, double error, String what) {
        assertThat(found.keySet().equals(expected.keySet()))
                .as("the vertices of %s", what)
                .isTrue();
        expected.forEach((vertex, value) -> {
            double difference = Math.abs(found.get(vertex).doubleValue() - value.doubleValue());
            if (!(difference <= error * value.doubleValue() + 1e-15)) {
                assertThat(found.get(vertex))
                        .as("%s at vertex %d", what, vertex)
                        .isEqualTo(value);
            }
        });
    }

    static void assertFails(String code, String words, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        PergolaException.class,
                        e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code))
                .hasMessageContaining(words);
    }
}
