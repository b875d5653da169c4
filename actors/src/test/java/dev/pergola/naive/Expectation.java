package dev.pergola.naive;

import java.util.List;

/**
 * Every result that a query may give: the rows in sorted order, where those that tie may come in any order, cut to a
 * window. Without {@code ORDER BY} all rows tie.
 */
public record Expectation(List<String> columns, List<List<List<Object>>> ties, long offset, long limit) {
    public long rowCount() {
        long all = ties.stream().mapToLong(List::size).sum();
        return Math.max(0, Math.min(limit, all - offset));
    }
}
