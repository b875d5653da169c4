package dev.pergola.storage.graph;

import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.search.SearchPoint;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import org.jspecify.annotations.Nullable;

/** A transaction's reader: it notes each read in the read set. */
record RecordingReader(GraphReader graph, ReadSet reads) implements GraphReader, SearchPoint.Source {
    @Override
    public Schema schema() {
        return graph.schema();
    }

    @Override
    public long sequence() {
        return graph.sequence();
    }

    @Override
    public long vertexIdLimit() {
        return graph.vertexIdLimit();
    }

    @Override
    public long count(ElementKind kind, int label) {
        reads.membership(kind, label);
        return graph.count(kind, label);
    }

    @Override
    public long estimate(ElementKind kind, int label) {
        return graph.estimate(kind, label);
    }

    @Override
    public GraphStatistics statistics() {
        return graph.statistics();
    }

    @Override
    public IdCursor scanEdges(int label) {
        reads.membership(ElementKind.EDGE, label);
        return graph.scanEdges(label);
    }

    @Override
    public IdCursor scanVertices(int label, long fromId, long untilId) {
        reads.membership(ElementKind.VERTEX, label);
        return graph.scanVertices(label, fromId, untilId);
    }

    @Override
    public IdCursor seek(IndexDefinition index, IndexSpan span) {
        reads.indexRange(index, IndexKeys.range(index, span));
        return graph.seek(index, span);
    }

    @Override
    public SearchPoint searchPoint(IndexDefinition index) {
        reads.indexRange(index, IndexKeys.everything(index));
        return SearchPoint.of(graph, index);
    }

    @Override
    public boolean hasLabel(long vertex, int label) {
        reads.element(ElementKind.VERTEX, vertex);
        return graph.hasLabel(vertex, label);
    }

    /** The tests must be made, so that they are noted. */
    @Override
    public boolean everyVertexHas(int label) {
        return label == ANY_LABEL;
    }

    @Override
    public @Nullable Object vertexProperty(long vertex, int property) {
        reads.element(ElementKind.VERTEX, vertex);
        return graph.vertexProperty(vertex, property);
    }

    @Override
    public void appendVertexProperty(int property, long[] vertices, int count, ValueVector into) {
        for (int i = 0; i < count; i++) {
            reads.element(ElementKind.VERTEX, vertices[i]);
        }
        graph.appendVertexProperty(property, vertices, count, into);
    }

    @Override
    public @Nullable Object edgeProperty(EdgeRef edge, int property) {
        reads.element(ElementKind.EDGE, edge.id());
        return graph.edgeProperty(edge, property);
    }

    @Override
    public @Nullable VertexRecord vertex(long id) {
        reads.element(ElementKind.VERTEX, id);
        return graph.vertex(id);
    }

    @Override
    public @Nullable EdgeRecord edge(EdgeRef edge) {
        reads.element(ElementKind.EDGE, edge.id());
        return graph.edge(edge);
    }

    @Override
    public @Nullable EdgeRecord edge(long id) {
        reads.element(ElementKind.EDGE, id);
        return graph.edge(id);
    }

    @Override
    public AdjacencyCursor adjacency(Direction direction) {
        return new RecordingCursor(graph.adjacency(direction), direction, reads);
    }

    private record RecordingCursor(AdjacencyCursor edges, Direction direction, ReadSet reads)
            implements AdjacencyCursor {
        @Override
        public void open(long vertex, int label) {
            reads.adjacency(direction, vertex);
            edges.open(vertex, label);
        }

        @Override
        public void open(long vertex, int label, long neighbour) {
            reads.adjacency(direction, vertex);
            edges.open(vertex, label, neighbour);
        }

        @Override
        public int nextRun() {
            return edges.nextRun();
        }

        @Override
        public long neighbour(int position) {
            return edges.neighbour(position);
        }

        @Override
        public long edgeId(int position) {
            return edges.edgeId(position);
        }

        @Override
        public int label(int position) {
            return edges.label(position);
        }

        @Override
        public void copyNeighbours(int from, int count, long[] into, int at) {
            edges.copyNeighbours(from, count, into, at);
        }

        @Override
        public void appendProperty(int property, int from, int count, ValueVector into) {
            edges.appendProperty(property, from, count, into);
        }
    }
}
