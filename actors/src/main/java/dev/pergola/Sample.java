package dev.pergola;

import dev.pergola.read.Edges;
import dev.pergola.read.Neighbour;
import dev.pergola.read.Read;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.Vertex;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A part of a graph that is small enough to draw. It has both ends of each of its edges.
 *
 * @param sampled false only if it is the whole graph
 */
public record Sample(
        List<Vertex> vertices, List<Edge> edges, boolean sampled, long totalVertices, long totalEdges, long sequence) {
    public static final int MAX_VERTICES = 2000;

    private static final int EDGES_PER_VERTEX = 8;

    /** Grows from a vertex of each label, breadth first, by a few edges of each vertex. So a hub cannot fill it. */
    static Sample of(ReadSession graph, long most) {
        if (most < 1 || most > MAX_VERTICES) {
            throw new PergolaException(
                    ErrorCode.INVALID_ARGUMENT, "A sample has 1 to 2,000 vertices, not " + most + ".");
        }
        long vertexCount = graph.count(Read.vertices());
        long edgeCount = graph.count(Read.edges());
        List<Vertex> first = graph.list(Read.vertices().limit(most));
        if (vertexCount <= most && edgeCount <= EDGES_PER_VERTEX * most) {
            return new Sample(first, graph.list(Read.edges()), false, vertexCount, edgeCount, graph.sequence());
        }
        Map<Long, Vertex> vertices = new LinkedHashMap<>();
        Map<Long, Edge> edges = new LinkedHashMap<>();
        for (Row label : graph.execute("SHOW LABELS")) {
            if ("vertex".equals(label.get("kind")) && vertices.size() < most / 4) {
                graph.first(Read.vertices(String.valueOf(label.get("label"))))
                        .ifPresent(vertex -> vertices.put(vertex.id(), vertex));
            }
        }
        Deque<Long> waiting = new ArrayDeque<>(vertices.keySet());
        Deque<Vertex> spare = new ArrayDeque<>(first);
        while (!waiting.isEmpty() || (vertices.size() < most && !spare.isEmpty())) {
            List<Vertex> met = new ArrayList<>();
            List<Neighbour> around = waiting.isEmpty()
                    ? List.of()
                    : graph.list(Read.expand(waiting.element(), Edges.both()).limit(EDGES_PER_VERTEX));
            if (waiting.poll() == null) {
                met.add(spare.remove());
            }
            around.forEach(neighbour -> met.add(neighbour.vertex()));
            for (Vertex vertex : met) {
                if (vertices.size() < most && vertices.putIfAbsent(vertex.id(), vertex) == null) {
                    waiting.add(vertex.id());
                }
            }
            around.stream()
                    .filter(neighbour -> vertices.containsKey(neighbour.vertex().id()))
                    .forEach(neighbour -> edges.put(neighbour.edge().id(), neighbour.edge()));
        }
        return new Sample(
                List.copyOf(vertices.values()),
                List.copyOf(edges.values()),
                true,
                vertexCount,
                edgeCount,
                graph.sequence());
    }
}
