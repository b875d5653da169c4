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
        long maxBytes,
        long maxFallbackRows,
        long maxFallbackMs) {
    public static final long UNLIMITED = Long.MAX_VALUE;

    /** 60 seconds, a quarter of the heap, and a short scan where a mapped graph lacks an index. */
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
            UNLIMITED,
            10_000,
            50);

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
        check(Limit.FALLBACK_ROWS, maxFallbackRows);
        check(Limit.FALLBACK_TIME, maxFallbackMs);
    }

    public long get(Limit limit) {
        return switch (limit) {
            case TIMEOUT -> timeoutMs;
            case MEMORY -> maxMemoryBytes;
            case DEPTH -> maxDepth;
            case EXPANDED_EDGES -> maxExpandedEdges;
            case EXPANDED_EDGES_PER_VERTEX -> maxExpandedEdgesPerVertex;
            case VISITED_VERTICES -> maxVisitedVertices;
            case FRONTIER -> maxFrontier;
            case PATHS -> maxPaths;
            case ROWS -> maxRows;
            case BYTES -> maxBytes;
            case FALLBACK_ROWS -> maxFallbackRows;
            case FALLBACK_TIME -> maxFallbackMs;
        };
    }

    public Budget with(Limit limit, long value) {
        return new Budget(
                limit == Limit.TIMEOUT ? value : timeoutMs,
                limit == Limit.MEMORY ? value : maxMemoryBytes,
                limit == Limit.DEPTH ? value : maxDepth,
                limit == Limit.EXPANDED_EDGES ? value : maxExpandedEdges,
                limit == Limit.EXPANDED_EDGES_PER_VERTEX ? value : maxExpandedEdgesPerVertex,
                limit == Limit.VISITED_VERTICES ? value : maxVisitedVertices,
                limit == Limit.FRONTIER ? value : maxFrontier,
                limit == Limit.PATHS ? value : maxPaths,
                limit == Limit.ROWS ? value : maxRows,
                limit == Limit.BYTES ? value : maxBytes,
                limit == Limit.FALLBACK_ROWS ? value : maxFallbackRows,
                limit == Limit.FALLBACK_TIME ? value : maxFallbackMs);
    }

    /** A positive time of less than a millisecond counts as one. */
    public Budget withTimeout(Duration timeout) {
        long millis = TimeUnit.MILLISECONDS.convert(timeout);
        return with(Limit.TIMEOUT, timeout.compareTo(Duration.ZERO) > 0 ? Math.max(1, millis) : millis);
    }

    public Budget withoutTimeout() {
        return with(Limit.TIMEOUT, UNLIMITED);
    }

    private static void check(Limit limit, long value) {
        if (value < 1) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT, "The budget's " + limit.key() + " is " + value + ". Give 1 or more.");
        }
    }
}
