package dev.pergola.query.expr;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.PathRef;
import dev.pergola.storage.value.Values;
import dev.pergola.storage.value.Vertex;
import dev.pergola.storage.value.VertexRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replaces references to elements with their labels and properties, so that a result needs no snapshot. */
public final class Elements {
    /** Reading a record may take a seek on disk. */
    private static final int WORK_PER_ELEMENT = 64;

    private static final int BYTES_PER_ELEMENT = 96;

    private final Execution run;
    private long bytes;

    public Elements(Execution run) {
        this.run = run;
    }

    /** What the values so far weigh. They are charged to the query's memory until {@link #handOver}. */
    public long bytes() {
        return bytes;
    }

    public void handOver() {
        run.meter().release(bytes);
        bytes = 0;
    }

    public @Nullable Object resolve(@Nullable Object value) {
        if (value instanceof String || value instanceof Number) {
            charge(Values.weigh(value));
            return value;
        } else if (value instanceof VertexRef vertex) {
            return vertex(vertex);
        } else if (value instanceof EdgeRef edge) {
            return edge(edge);
        } else if (value instanceof PathRef path) {
            return new GraphPath(
                    ElementParts.verticesOf(path).stream().map(this::vertex).toList(),
                    path.edges().stream().map(this::edge).toList());
        } else if (value instanceof List<?> list) {
            charge(Values.weigh(List.of()));
            List<@Nullable Object> items = new ArrayList<>(list.size());
            list.forEach(item -> items.add(resolve(item)));
            return Collections.unmodifiableList(items);
        } else if (value instanceof Map<?, ?> map) {
            charge(Values.weigh(Map.of()) + 48L * map.size());
            Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach((key, item) -> entries.put(resolve(key), resolve(item)));
            return Collections.unmodifiableMap(entries);
        }
        charge(Values.weigh(value));
        return value;
    }

    private Vertex vertex(VertexRef reference) {
        GraphReader graph = run.graph();
        VertexRecord vertex = graph.vertex(reference.id());
        if (vertex == null) {
            throw gone(ErrorCode.VERTEX_NOT_FOUND, "vertex", reference.id());
        }
        chargeFor(vertex);
        return graph.schema().named(vertex);
    }

    private Edge edge(EdgeRef reference) {
        EdgeRecord edge = run.graph().edge(reference);
        if (edge == null) {
            throw gone(ErrorCode.EDGE_NOT_FOUND, "edge", reference.id());
        }
        chargeFor(edge);
        return run.graph().schema().named(edge);
    }

    /** The names in a result's element are the schema's own, so they weigh nothing. */
    private void chargeFor(ElementRecord element) {
        run.meter().work(WORK_PER_ELEMENT);
        charge(BYTES_PER_ELEMENT + element.properties().weight());
    }

    private void charge(long amount) {
        run.meter().reserve(amount);
        run.meter().work(1);
        bytes += amount;
    }

    private static CodedException gone(ErrorCode code, String kind, long id) {
        return new CodedException(code, "The " + kind + " " + id + " cannot be returned, since it has been deleted.");
    }
}
