package dev.pergola.query.export;

import static java.util.Objects.requireNonNull;

import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Visits a graph's vertices by ID and its edges by source, and reports how far the export has come. */
final class ElementWalk {
    private static final int VERTICES_AT_ONCE = 1024;
    private static final int MAX_COLUMNS = 128;
    private static final long NO_VERSION = 0;
    private static final int STEPS_BETWEEN_REPORTS = 1024;

    /** Takes one element. */
    interface Visitor {
        void visit(ElementRecord element) throws IOException;
    }

    /** The elements of one kind whose {@linkplain #firstLabel first label} passes a test, and whose vertex or source is in a range. */
    record Part(ElementKind kind, IntPredicate labels, long fromVertex, long untilVertex) {}

    final Schema schema;

    private final GraphReader graph;
    private final DoubleConsumer progress;
    private final double expectedVisits;
    private final int[] edgeProperties;
    private final ValueVector cell = new ValueVector();
    private long visits;
    private long steps;

    /** @param passes how often each element will be visited */
    ElementWalk(GraphReader graph, int passes, DoubleConsumer progress) {
        this.graph = graph;
        this.schema = graph.schema();
        this.progress = progress;
        this.edgeProperties = IntStream.range(0, schema.properties().size())
                .filter(property -> graph.schema().kindsHeld(ElementKind.EDGE, property) != 0)
                .toArray();
        this.expectedVisits = 1.0
                + passes
                        * (count(ElementKind.VERTEX, GraphReader.ANY_LABEL)
                                + count(ElementKind.EDGE, GraphReader.ANY_LABEL));
    }

    /** {@link NameTable#UNKNOWN} for a vertex that has none. */
    static int firstLabel(ElementRecord element) {
        return element.labels().isEmpty() ? NameTable.UNKNOWN : element.labels().getInt(0);
    }

    long count(ElementKind kind, int label) {
        return graph.count(kind, label);
    }

    List<String> labelsOf(ElementRecord element) {
        String[] names = new String[element.labels().size()];
        Arrays.setAll(
                names, i -> schema.labels(element.kind()).name(element.labels().getInt(i)));
        return Arrays.asList(names);
    }

    void all(ElementKind kind, Visitor visitor) throws IOException {
        over(new Part(kind, label -> true, 1, graph.vertexIdLimit()), visitor);
    }

    void over(Part part, Visitor visitor) throws IOException {
        IdCursor cursor = graph.scanVertices(GraphReader.ANY_LABEL, part.fromVertex(), part.untilVertex());
        AdjacencyCursor edges = graph.adjacency(Direction.OUT);
        ValueVector vertices = new ValueVector();
        for (boolean more = true; more; vertices.clear()) {
            more = cursor.appendNext(vertices, VERTICES_AT_ONCE);
            for (int i = 0; i < vertices.size(); i++) {
                long id = vertices.bits()[i];
                step();
                if (part.kind() == ElementKind.EDGE) {
                    edgesOf(id, edges, part.labels(), visitor);
                } else {
                    VertexRecord vertex = requireNonNull(graph.vertex(id));
                    if (part.labels().test(firstLabel(vertex))) {
                        visits++;
                        visitor.visit(vertex);
                    }
                }
            }
        }
    }

    private void edgesOf(long source, AdjacencyCursor edges, IntPredicate labels, Visitor visitor) throws IOException {
        edges.open(source, GraphReader.ANY_LABEL);
        for (int length = edges.nextRun(); length > 0; length = edges.nextRun()) {
            for (int at = 0; at < length; at++) {
                step();
                if (labels.test(edges.label(at))) {
                    visits++;
                    visitor.visit(edgeAt(source, edges, at));
                }
            }
        }
    }

    /** Reading columns keeps to the pages, where asking for the record would seek on disk once the cache is full. */
    private EdgeRecord edgeAt(long source, AdjacencyCursor edges, int at) {
        EdgeRef edge = new EdgeRef(edges.edgeId(at), edges.label(at), source, edges.neighbour(at));
        if (edgeProperties.length > MAX_COLUMNS) {
            return requireNonNull(graph.edge(edge));
        }
        @Nullable Object[] values = new Object[edgeProperties.length];
        for (int i = 0; i < values.length; i++) {
            cell.clear();
            edges.appendProperty(edgeProperties[i], at, 1, cell);
            values[i] = cell.get(0);
        }
        return new EdgeRecord(
                edge.id(), NO_VERSION, edge.label(), source, edge.target(), PropertyMap.of(edgeProperties, values));
    }

    private void step() {
        if (steps++ % STEPS_BETWEEN_REPORTS == 0) {
            progress.accept(visits / expectedVisits);
        }
    }
}
