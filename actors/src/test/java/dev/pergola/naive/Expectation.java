package dev.pergola.naive;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Every result that a query may give: the rows in sorted order, where those that tie may come in any order, cut to a
 * window. Without {@code ORDER BY} all rows tie.
 */
public record Expectation(List<String> columns, List<List<List<Object>>> ties, long offset, long limit) {
    public long rowCount() {
        long all = ties.stream().mapToLong(List::size).sum();
        return Math.max(0, Math.min(limit, all - offset));
    }

    /** One of the results, as the input of the stage after {@code NEXT}. */
    List<Bindings> asBindings() {
        return rows().stream().map(this::bind).toList();
    }

    List<List<Object>> rows() {
        return ties.stream().flatMap(List::stream).skip(offset).limit(limit).toList();
    }

    private Bindings bind(List<Object> row) {
        Map<String, Object> values = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            values.put(columns.get(i), row.get(i));
        }
        return new Bindings(values);
    }
}
