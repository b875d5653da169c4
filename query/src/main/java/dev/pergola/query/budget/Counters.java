package dev.pergola.query.budget;

/**
 * What a statement has used so far. The time leaves out waiting for the consumer.
 *
 * @param candidates the elements and rows that seeks, scans and search indexes gave, before any filter
 */
public record Counters(
        long rows,
        long candidates,
        long expandedEdges,
        long visitedVertices,
        long peakFrontier,
        long paths,
        long peakMemoryBytes,
        long elapsedNanos) {
    public static final Counters NONE = new Counters(0, 0, 0, 0, 0, 0, 0, 0);

    /** The elements that were looked at, whether or not they led to a row. */
    public long examined() {
        return candidates + expandedEdges;
    }
}
