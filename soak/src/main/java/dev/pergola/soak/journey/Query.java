package dev.pergola.soak.journey;

import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Rows;
import dev.pergola.Statements;
import dev.pergola.query.budget.Limit;
import dev.pergola.storage.error.ErrorCode;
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
    public static final String ADJACENCY = "native_adjacency";
    public static final String FALLBACK = "relation_scan_fallback";

    /** Follows the code of a refusal for a limit that the input was not meant to exceed. */
    public static final String FOR_ANOTHER_LIMIT = " for another limit";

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

    /** What {@link #errorOf} must give for an input; null if that must get rows. */
    public @Nullable String errorFor(Input.Kind kind) {
        return isRefused() || kind == Input.Kind.OVER_BUDGET ? ErrorCode.BUDGET_EXCEEDED.text() : null;
    }

    /** A failure's code, marked if it is a refusal for another limit than one that the input was to exceed. */
    public String errorOf(Input input, PergolaException failure) {
        boolean named = (input.lowered().isEmpty() ? budget : input.lowered())
                .keySet().stream()
                        .anyMatch(limit -> String.valueOf(failure.getMessage()).contains(limit.key() + " "));
        return failure.code() + (named || failure.errorCode() != ErrorCode.BUDGET_EXCEEDED ? "" : FOR_ANOTHER_LIMIT);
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
            return Reply.failed(errorOf(input, e));
        }
    }

    /** The same where nothing is written meanwhile, so that ties and limits must make the same choice twice. */
    public Reply runTwice(Statements database, Input input) {
        Reply reply = run(database, input);
        return reply.equals(run(database, input)) ? reply : Reply.failed("two different replies");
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
