package dev.pergola.query.budget;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The most that one statement may use. Each part is at least 1, or {@link #UNLIMITED}. */
public record Budget(
        long timeoutMs,
        long maxMemoryBytes,
        long maxDepth,
        long maxExpandedEdges,
        long maxExpandedEdgesPerVertex,
        long maxVisitedVertices,
        long maxFrontier,
        long maxPaths,
        long maxRows,
        long maxBytes) {
    public static final long UNLIMITED = Long.MAX_VALUE;

    /** 60 seconds and a quarter of the heap. */
    public static final Budget DEFAULT = new Budget(
            60_000,
            Runtime.getRuntime().maxMemory() / 4,
            UNLIMITED,
            UNLIMITED,
            UNLIMITED,
            UNLIMITED,
            UNLIMITED,
            UNLIMITED,
            UNLIMITED,
            UNLIMITED);

    public Budget {
        check(Limit.TIMEOUT, timeoutMs);
        check(Limit.MEMORY, maxMemoryBytes);
        check(Limit.DEPTH, maxDepth);
        check(Limit.EXPANDED_EDGES, maxExpandedEdges);
        check(Limit.EXPANDED_EDGES_PER_VERTEX, maxExpandedEdgesPerVertex);
        check(Limit.VISITED_VERTICES, maxVisitedVertices);
        check(Limit.FRONTIER, maxFrontier);
        check(Limit.PATHS, maxPaths);
        check(Limit.ROWS, maxRows);
        check(Limit.BYTES, maxBytes);
    }

    public long get(Limit limit) {
        return parts()[limit.ordinal()];
    }

    public Budget with(Limit limit, long value) {
        long[] parts = parts();
        parts[limit.ordinal()] = value;
        return new Budget(
                parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], parts[6], parts[7], parts[8], parts[9]);
    }

    /** A positive time of less than a millisecond counts as one. */
    public Budget withTimeout(Duration timeout) {
        long millis = TimeUnit.MILLISECONDS.convert(timeout);
        return with(Limit.TIMEOUT, timeout.compareTo(Duration.ZERO) > 0 ? Math.max(1, millis) : millis);
    }

    public Budget withoutTimeout() {
        return with(Limit.TIMEOUT, UNLIMITED);
    }

    private long[] parts() {
        return new long[] {
            timeoutMs,
            maxMemoryBytes,
            maxDepth,
            maxExpandedEdges,
            maxExpandedEdgesPerVertex,
            maxVisitedVertices,
            maxFrontier,
            maxPaths,
            maxRows,
            maxBytes
        };
    }

    private static void check(Limit limit, long value) {
        if (value < 1) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT, "The budget's " + limit.key() + " is " + value + ". Give 1 or more.");
        }
    }
}
