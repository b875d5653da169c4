package dev.pergola.soak.journey;

import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.Vertex;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an engine answered, in plain values that are the same for every engine and survive JSON. A date-time is its
 * {@link Instant#toString}. A vertex is the map of its properties, and so is an edge, with its label under {@link
 * #LABEL}. A path is a list: vertex, edge, vertex and so on.
 *
 * @param error the code of the failure, if there was one
 */
public record Reply(
        List<List<@Nullable Object>> rows, @Nullable String error) {
    public static final String LABEL = "~label";

    public static Reply of(List<List<@Nullable Object>> rows) {
        return new Reply(rows, null);
    }

    public static Reply failed(String error) {
        return new Reply(List.of(), error);
    }

    /** From Pergola's values. */
    public static List<@Nullable Object> plainRow(List<?> values) {
        return values.stream().<@Nullable Object>map(Reply::plain).toList();
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Vertex vertex) {
            return plainMap(vertex.properties());
        } else if (value instanceof Edge edge) {
            Map<String, @Nullable Object> properties = plainMap(edge.properties());
            properties.put(LABEL, edge.label());
            return properties;
        } else if (value instanceof GraphPath path) {
            List<Object> elements = new ArrayList<>(List.of(path.vertices().get(0)));
            for (int hop = 0; hop < path.edges().size(); hop++) {
                elements.add(path.edges().get(hop));
                elements.add(path.vertices().get(hop + 1));
            }
            return plainRow(elements);
        } else if (value instanceof List<?> list) {
            return plainRow(list);
        } else if (value instanceof Map<?, ?> map) {
            return plainMap(map);
        }
        return value instanceof Instant time ? time.toString() : value;
    }

    private static Map<String, @Nullable Object> plainMap(Map<?, ?> map) {
        Map<String, @Nullable Object> plain = new HashMap<>();
        map.forEach((key, value) -> plain.put((String) key, plain(value)));
        return plain;
    }
}
