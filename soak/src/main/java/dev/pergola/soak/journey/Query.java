package dev.pergola.soak.journey;

import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Rows;
import dev.pergola.Statements;
import dev.pergola.query.budget.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A query of a journey, and what is asked of it.
 *
 * @param cypher the same for Neo4j, with the same parameters and columns; null on tables
 * @param budget the hard limits, other than memory
 * @param accessPath what {@code EXPLAIN} must name; it may name no other scan
 */
public record Query(
        String id, String text, @Nullable String cypher, Map<Limit, Long> budget, Limits limits, String accessPath) {
    /** A query that must always be refused has 0 for both latencies. */
    public record Limits(int memoryMebibytes, int p95Millis, int p99Millis) {
        public long memoryBytes() {
            return (long) memoryMebibytes << 20;
        }
    }

    /** Whether every input must get {@code budget_exceeded}. */
    public boolean isRefused() {
        return limits.p95Millis() == 0;
    }

    /** The budget and the memory limit. Make them once, outside of what is timed. */
    public QueryOptions options() {
        return with(budget, QueryOptions.DEFAULT.withLimit(Limit.MEMORY, limits.memoryBytes()));
    }

    private static QueryOptions with(Map<Limit, Long> limits, QueryOptions others) {
        QueryOptions options = others;
        for (Map.Entry<Limit, Long> limit : limits.entrySet()) {
            options = options.withLimit(limit.getKey(), limit.getValue());
        }
        return options;
    }

    /** Runs it under its budget, for an oracle to judge. */
    public Reply run(Statements database, Input input) {
        try (Rows rows = database.query(text, input.parameters(), with(input.lowered(), options()))) {
            List<List<@Nullable Object>> values = new ArrayList<>();
            while (rows.next()) {
                values.add(Reply.plainRow(rows.row().values()));
            }
            return Reply.of(values);
        } catch (PergolaException e) {
            return Reply.failed(e.code());
        }
    }

    /** What {@code EXPLAIN} says, a line for each step. */
    public String plan(Statements database, Input input) {
        return database.execute("EXPLAIN " + text, input.parameters(), options()).rows().stream()
                .map(row -> row.values().stream().map(String::valueOf).collect(Collectors.joining(" | ")))
                .collect(Collectors.joining("\n"));
    }

    public boolean takesAccessPath(String plan) {
        return plan.contains(accessPath) && !plan.replace(accessPath, "").contains("_scan");
    }
}
