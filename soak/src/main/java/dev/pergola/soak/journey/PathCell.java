package dev.pergola.soak.journey;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Checks a path of a {@link Reply} against an oracle's graph, in which each element's number is its {@code id}.
 *
 * @param vertex gives what a vertex must be in a reply, and {@code edge} the same for an edge
 */
public record PathCell(Adjacency graph, IntFunction<Map<String, ?>> vertex, IntFunction<Map<String, ?>> edge) {
    /** The path's edges; null unless it starts there, follows the graph, and has every label and property right. */
    public int @Nullable [] edgesOf(@Nullable Object cell, int start, Adjacency.Way way) {
        if (!(cell instanceof List<?> path)
                || path.size() % 2 == 0
                || !vertex.apply(start).equals(path.get(0))) {
            return null;
        }
        int[] edges = new int[path.size() / 2];
        int at = start;
        for (int hop = 0; hop < edges.length; hop++) {
            long by = idOf(path.get(2 * hop + 1));
            long to = idOf(path.get(2 * hop + 2));
            if (!graph.leads(by, at, to, way)
                    || !edge.apply((int) by).equals(path.get(2 * hop + 1))
                    || !vertex.apply((int) to).equals(path.get(2 * hop + 2))) {
                return null;
            }
            edges[hop] = (int) by;
            at = (int) to;
        }
        return edges;
    }

    private static long idOf(@Nullable Object element) {
        return element instanceof Map<?, ?> properties && properties.get("id") instanceof Long id ? id : -1;
    }
}
