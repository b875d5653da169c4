package dev.pergola.knowledge;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The IDs of the elements that are written together, of which none may come twice. */
final class Names {
    private record Edge(Kind kind, String id) {}

    final Map<String, Kind> vertices = new HashMap<>();
    private final Set<Edge> edges = new HashSet<>();

    void add(Checked element) {
        if (element.kind.isEdge() && !edges.add(new Edge(element.kind, element.id()))) {
            element.violates("comes twice. Give parallel edges IDs of their own.");
        } else if (!element.kind.isEdge() && vertices.putIfAbsent(element.id(), element.kind) != null) {
            element.violates("has the ID of an earlier vertex.");
        }
    }
}
