package dev.pergola.soak.gate.raw;

import org.jspecify.annotations.Nullable;

/**
 * A new JVM's open of a checkpointed database, and its first query.
 *
 * @param error the code with which that failed, if it did
 * @param usage of both
 */
public record Opening(
        long openNanos,
        String query,
        long queryNanos,
        @Nullable String error,
        Usage usage) {}
