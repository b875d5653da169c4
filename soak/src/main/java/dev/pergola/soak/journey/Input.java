package dev.pergola.soak.journey;

import java.util.Map;

/** One call of a query. Parameters are longs, doubles, booleans, strings, lists and maps, which JSON keeps. */
public record Input(Kind kind, Map<String, Object> parameters) {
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
}
