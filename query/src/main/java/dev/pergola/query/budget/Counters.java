package dev.pergola.query.budget;

/** What a statement has used so far. The time leaves out waiting for the consumer. */
public record Counters(
        long rows,
        long expandedEdges,
        long visitedVertices,
        long peakFrontier,
        long paths,
        long peakMemoryBytes,
        long elapsedNanos) {
    public static final Counters NONE = new Counters(0, 0, 0, 0, 0, 0, 0);
}
