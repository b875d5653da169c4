package dev.pergola.cases;

import static java.util.stream.Collectors.joining;

import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.Vertex;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes values as cases spell them. A value and its JSON form come out the same, and element IDs are left out. */
final class Cells {
    private Cells() {}

    static String row(List<?> values) {
        return values.stream().map(Cells::show).collect(joining(" | "));
    }

    private static String show(Object value) {
        if (value instanceof Vertex vertex) {
            return vertex(vertex.labels(), vertex.properties());
        } else if (value instanceof Edge edge) {
            return edge(edge.label(), edge.properties());
        } else if (value instanceof GraphPath path) {
            return path(path.vertices(), path.edges());
        } else if (value instanceof List<?> list) {
            return list.stream().map(Cells::show).collect(joining(", ", "[", "]"));
        } else if (value instanceof Map<?, ?> map) {
            return showMap(map);
        }
        return value == null ? "NULL" : value.equals("") ? "''" : value.toString();
    }

    private static String showMap(Map<?, ?> map) {
        if (map.get("properties") instanceof Map<?, ?> properties && map.containsKey("version")) {
            return map.get("labels") instanceof List<?> labels
                    ? vertex(labels, properties)
                    : edge(map.get("label"), properties);
        } else if (map.get("vertices") instanceof List<?> vertices && map.get("edges") instanceof List<?> edges) {
            return path(vertices, edges);
        }
        return new TreeMap<Object, Object>(map)
                .entrySet().stream()
                        .map(entry -> entry.getKey() + ": " + show(entry.getValue()))
                        .collect(joining(", ", "{", "}"));
    }

    private static String vertex(List<?> labels, Map<?, ?> properties) {
        return "(" + filler(labels.stream().map(label -> ":" + label).sorted().collect(joining()), properties) + ")";
    }

    private static String edge(Object label, Map<?, ?> properties) {
        return "[" + filler(":" + label, properties) + "]";
    }

    private static String filler(String labels, Map<?, ?> properties) {
        return properties.isEmpty() ? labels : (labels + " " + show(properties)).strip();
    }

    private static String path(List<?> vertices, List<?> edges) {
        StringBuilder path = new StringBuilder(show(vertices.get(0)));
        for (int i = 0; i < edges.size(); i++) {
            path.append('-').append(show(edges.get(i))).append('-').append(show(vertices.get(i + 1)));
        }
        return path.toString();
    }
}
