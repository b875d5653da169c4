package dev.pergola.storage.model;

/**
 * All that a graph stores beside its elements.
 *
 * @param sequence the number of the last commit
 * @param nextVertexId above every vertex ID that was ever stored
 * @param nextEdgeId above every edge ID that was ever stored
 */
public record GraphHeader(
        PageGeometry geometry,
        Schema schema,
        long sequence,
        long nextVertexId,
        long nextEdgeId,
        ElementCounts vertices,
        ElementCounts edges) {

    public static GraphHeader empty(PageGeometry geometry) {
        return new GraphHeader(geometry, Schema.empty(), 0, 1, 1, ElementCounts.NONE, ElementCounts.NONE);
    }

    public ElementCounts counts(ElementKind kind) {
        return kind == ElementKind.VERTEX ? vertices : edges;
    }

    public long nextId(ElementKind kind) {
        return kind == ElementKind.VERTEX ? nextVertexId : nextEdgeId;
    }

    /** The same header, as that of the next commit. */
    public GraphHeader next() {
        return new GraphHeader(geometry, schema, sequence + 1, nextVertexId, nextEdgeId, vertices, edges);
    }
}
