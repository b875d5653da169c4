package dev.pergola.query.budget;

import dev.pergola.storage.error.ErrorCode;

/** The parts of a {@link Budget}. */
public enum Limit {
    TIMEOUT("timeoutMs", "ms"),
    MEMORY("maxMemoryBytes", "bytes of memory"),
    DEPTH("maxDepth", "edges in one quantified pattern"),
    EXPANDED_EDGES("maxExpandedEdges", "expanded edges"),
    EXPANDED_EDGES_PER_VERTEX("maxExpandedEdgesPerVertex", "expanded edges of one vertex"),
    VISITED_VERTICES("maxVisitedVertices", "visited vertices"),
    FRONTIER("maxFrontier", "vertices in a search's frontier"),
    PATHS("maxPaths", "paths"),
    ROWS("maxRows", "result rows"),
    BYTES("maxBytes", "bytes of result"),
    FALLBACK_ROWS("maxFallbackRows", "rows scanned in place of end-point indexes"),
    FALLBACK_TIME("maxFallbackMs", "ms of scanning in place of end-point indexes");

    private final String key;
    private final String unit;

    Limit(String key, String unit) {
        this.key = key;
        this.unit = unit;
    }

    /** The name by which users set it, such as {@code maxExpandedEdges}. */
    public String key() {
        return key;
    }

    /** What it counts, as words that follow a number. */
    public String unit() {
        return unit;
    }

    /** The code of the error when it runs out. */
    public ErrorCode errorCode() {
        return this == TIMEOUT ? ErrorCode.TIMEOUT : ErrorCode.BUDGET_EXCEEDED;
    }
}
