package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.check.GraphCheck;
import dev.pergola.storage.graph.GraphStore;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** An imported graph that the checker finds sound, read back through the store as a query would read it. */
final class ImportedGraph implements AutoCloseable {
    final ImportSummary summary;

    final GraphStore store;
    final GraphReader reader;
    final Schema schema;

    private final Snapshot snapshot;

    ImportedGraph(ImportSummary summary, Keyspace keyspace, PageGeometry geometry) {
        this.summary = summary;

        store = GraphStore.open(keyspace, new PageCache(64 << 20), geometry);
        snapshot = store.acquire();
        reader = snapshot.reader();
        schema = reader.schema();
        assertThat(GraphCheck.run(snapshot.view(), () -> false).examples()).isEmpty();
    }

    List<VertexRecord> vertices() {
        return ids(reader.scanVertices(GraphReader.ANY_LABEL, 0, Long.MAX_VALUE)).stream()
                .map(reader::vertex)
                .toList();
    }

    /** Each vertex as {@code Label:Label {name=value}}, in the order of the files. */
    List<String> vertexLines() {
        return vertices().stream()
                .map(vertex -> vertex.labels()
                                .intStream()
                                .mapToObj(schema.labels(ElementKind.VERTEX)::name)
                                .collect(Collectors.joining(":"))
                        + " " + named(vertex.properties()))
                .toList();
    }

    /** One property of every vertex. */
    List<Object> column(String property) {
        int id = schema.properties().find(property, false);
        return Arrays.asList(vertices().stream()
                .map(vertex -> reader.vertexProperty(vertex.id(), id))
                .toArray());
    }

    List<EdgeRecord> edges(Direction direction) {
        List<EdgeRecord> edges = new ArrayList<>();
        AdjacencyCursor cursor = reader.adjacency(direction);
        for (VertexRecord vertex : vertices()) {
            cursor.open(vertex.id(), GraphReader.ANY_LABEL);
            for (int length = cursor.nextRun(); length > 0; length = cursor.nextRun()) {
                for (int i = 0; i < length; i++) {
                    long source = direction == Direction.OUT ? vertex.id() : cursor.neighbour(i);
                    long target = direction == Direction.OUT ? cursor.neighbour(i) : vertex.id();
                    edges.add(reader.edge(new EdgeRef(cursor.edgeId(i), cursor.label(i), source, target)));
                }
            }
        }
        return edges;
    }

    /** Each edge as {@code source LABEL target {name=value}}, with its ends shown by a property. */
    List<String> edgeLines(Direction direction, String endProperty) {
        int end = schema.properties().find(endProperty, false);
        return edges(direction).stream()
                .map(edge -> reader.vertexProperty(edge.source(), end) + " "
                        + schema.labels(ElementKind.EDGE).name(edge.label()) + " "
                        + reader.vertexProperty(edge.target(), end) + " " + named(edge.properties()))
                .toList();
    }

    List<Long> seek(String index, Object value) {
        return ids(reader.seek(schema.index(index), IndexSpan.equalTo(List.of(value))));
    }

    long count(ElementKind kind, String label) {
        return reader.count(kind, schema.labels(kind).find(label, true));
    }

    String warnings() {
        return String.join("\n", summary.warnings());
    }

    @Override
    public void close() {
        snapshot.close();
        store.close();
    }

    private Map<String, Object> named(PropertyMap properties) {
        Map<String, Object> named = new TreeMap<>();
        for (int i = 0; i < properties.size(); i++) {
            named.put(schema.properties().name(properties.idAt(i)), properties.valueAt(i));
        }
        return named;
    }

    private static List<Long> ids(IdCursor cursor) {
        ValueVector ids = new ValueVector();
        boolean more = true;
        while (more) {
            more = cursor.appendNext(ids, 1000);
        }
        return Arrays.stream(ids.bits(), 0, ids.size()).boxed().toList();
    }
}
