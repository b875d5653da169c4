package dev.pergola.query.syntax;

import org.jspecify.annotations.Nullable;

/** {@code p = ANY SHORTEST TRAIL (a)-[]->+(b)}. The count is the k of {@code SHORTEST k} and {@code ANY k}, else 1. */
public record PathPattern(@Nullable Name variable, Selector selector, int count, Mode mode, Chain chain, Position at) {
    public enum Selector {
        /** No selector. */
        ALL,
        ANY,
        ANY_SHORTEST,
        ALL_SHORTEST,
        /** {@code SHORTEST k}. */
        SHORTEST,
        /** {@code SHORTEST k GROUPS}. */
        SHORTEST_GROUPS,
        ANY_CHEAPEST,
        ALL_CHEAPEST,
        /** One path to each end of a quantified edge from 0, in depth-first order. Only the typed API says it. */
        DEPTH_FIRST
    }

    public enum Mode {
        WALK,
        TRAIL,
        SIMPLE,
        ACYCLIC
    }
}
