package dev.pergola.soak.journey.blocks;

import dev.pergola.soak.journey.Adjacency;
import dev.pergola.soak.journey.Adjacency.Way;
import dev.pergola.soak.journey.Answer;
import dev.pergola.soak.journey.PathCell;
import dev.pergola.soak.journey.Reply;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An oracle's graph: a blueprint's edges, as the writer has changed them. */
public final class OracleGraph<E extends Relation> {
    /** The edges that a pattern follows. */
    public record Route<E>(Way way, Predicate<E> follows) {}

    private final Adjacency adjacency = new Adjacency();
    private final List<E> links = new ArrayList<>();
    private final IntFunction<Map<String, Object>> vertices;

    /** @param vertices gives a vertex's properties as they are now */
    public OracleGraph(Blueprint<E> blueprint, IntFunction<Map<String, Object>> vertices) {
        this.vertices = vertices;
        for (int id = 0; id < blueprint.blocks().edges(); id++) {
            add(blueprint.edge(id));
        }
    }

    /** A row for each of some vertices, with its ID first; or any {@code limit} of those rows. */
    public static Answer rowForEach(IntSet vertices, int limit, IntFunction<List<@Nullable Object>> row) {
        if (vertices.size() <= limit) {
            return Answer.anyOf(vertices.intStream().mapToObj(row).toList(), limit);
        }
        return Answer.members(
                limit,
                given -> given.get(0) instanceof Long id
                        && vertices.contains(id.intValue())
                        && given.equals(row.apply(id.intValue())));
    }

    public void add(E link) {
        adjacency.add(link.source(), link.target());
        links.add(link);
    }

    /** Replaces the edge with its ID and source. */
    public void replace(E link) {
        links.set(numberOf(link), link);
    }

    public void remove(E link) {
        adjacency.remove(numberOf(link));
    }

    public List<E> edges(int vertex, Route<E> route) {
        return Arrays.stream(adjacency.edges(vertex, route.way()))
                .mapToObj(links::get)
                .filter(route.follows())
                .toList();
    }

    /** See {@link Adjacency#reach}. */
    public Int2IntMap reach(int start, Route<E> route, int maxHops) {
        return adjacency.reach(
                start, route.way(), maxHops, edge -> route.follows().test(links.get(edge)));
    }

    /** See {@link Adjacency#distance}. */
    public int distance(int from, int to, Route<E> route, int maxHops) {
        return adjacency.distance(
                from, to, route.way(), maxHops, edge -> route.follows().test(links.get(edge)));
    }

    /** The path along these edges in their own direction, as a reply holds it. */
    public List<Object> path(List<E> edges) {
        List<Object> path = new ArrayList<>(List.of(vertices.apply(edges.get(0).source())));
        for (E edge : edges) {
            path.add(cell(edge));
            path.add(vertices.apply(edge.target()));
        }
        return path;
    }

    /**
     * The edges of a path in a reply; or none, unless it is a walk between the two vertices on the route, with every
     * property right. The edges' IDs must count up in the order in which they were added.
     */
    public List<E> walkOf(@Nullable Object path, int from, int to, Route<E> route) {
        int[] edges = new PathCell(adjacency, vertices::apply, edge -> cell(links.get(edge)))
                .edgesOf(path, from, route.way());
        List<E> walk = new ArrayList<>();
        int at = from;
        for (int edge : edges == null ? new int[0] : edges) {
            walk.add(links.get(edge));
            at = adjacency.otherEnd(edge, at);
        }
        return at == to && walk.stream().allMatch(route.follows()) ? walk : List.of();
    }

    private static Map<String, Object> cell(Relation edge) {
        Map<String, Object> properties = new HashMap<>(edge.properties());
        properties.put(Reply.LABEL, edge.label());
        return properties;
    }

    private int numberOf(E link) {
        return Arrays.stream(adjacency.edges(link.source(), Way.OUT))
                .filter(edge -> links.get(edge).id() == link.id())
                .findFirst()
                .orElseThrow();
    }
}
