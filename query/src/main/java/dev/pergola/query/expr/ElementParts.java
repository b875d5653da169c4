package dev.pergola.query.expr;

import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.PathRef;
import dev.pergola.storage.value.Vertex;
import dev.pergola.storage.value.VertexRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of paths and elements, for functions and for results. */
public final class ElementParts {
    private ElementParts() {}

    public static List<VertexRef> verticesOf(PathRef path) {
        List<VertexRef> vertices = new ArrayList<>(path.edges().size() + 1);
        long vertex = path.start();
        vertices.add(new VertexRef(vertex));
        for (EdgeRef edge : path.edges()) {
            vertex = edge.source() == vertex ? edge.target() : edge.source();
            vertices.add(new VertexRef(vertex));
        }
        return Collections.unmodifiableList(vertices);
    }

    /** The properties of an element that has left its graph as a {@link Whole}; any other value as it is. */
    public static @Nullable Object entriesOrSelf(@Nullable Object value) {
        return value instanceof Vertex vertex
                ? vertex.properties()
                : value instanceof Edge edge ? edge.properties() : value;
    }

    public static boolean isWhole(@Nullable Object value) {
        return value instanceof Vertex || value instanceof Edge || value instanceof GraphPath;
    }
}
