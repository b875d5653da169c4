package dev.pergola.soak.journey;

import dev.pergola.query.budget.Limit;
import java.util.Map;
import java.util.Objects;

/**
 * One call of a query.
 *
 * @param parameters longs, doubles, booleans, strings, and lists and maps of those, which JSON keeps as they are
 * @param lowered limits that replace the query's own, where the data has no input that would exceed those
 */
public record Input(Kind kind, Map<String, Object> parameters, Map<Limit, Long> lowered) {
    public enum Kind {
        /** Drawn like a sample, and not timed. */
        WARM_UP,
        /** Timed. It stays within the budget, whatever the writer has changed. */
        SAMPLE,
        /** A supernode, a cycle, a self-loop, parallel edges, an end that is missing or out of reach. Only judged. */
        AWKWARD,
        /** It must get {@code budget_exceeded}. Neo4j, which has no budgets, is not asked. */
        OVER_BUDGET,
        /** Its neighbourhood is the same at every tier, so the work must be too. These have one order at every tier. */
        SAME_AT_EVERY_TIER
    }

    public Input(Kind kind, Map<String, Object> parameters) {
        this(kind, parameters, Map.of());
    }

    /** A parameter that is an oracle's number for a vertex. */
    public static int number(Map<String, Object> parameters, String name) {
        return Math.toIntExact((Long) Objects.requireNonNull(parameters.get(name), name));
    }

    public static Input exceeding(Limit limit, long value, Map<String, Object> parameters) {
        return new Input(Kind.OVER_BUDGET, parameters, Map.of(limit, value));
    }
}
