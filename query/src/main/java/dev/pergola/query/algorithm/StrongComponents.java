package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.Adjacency;
import dev.pergola.query.algorithm.input.EdgeList;
import dev.pergola.query.algorithm.input.Orientation;
import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Ints;
import dev.pergola.query.algorithm.vector.Longs;

/**
 * Strong components in O(V + E). That of the best connected vertex, which is most of a real graph, is what it reaches
 * both forwards and backwards, and all lanes search for that. The rest are found by Tarjan's depth-first search, with
 * its stacks in vectors, so that any depth is allowed.
 */
final class StrongComponents extends Algorithm {
    private static final EdgeList FORWARDS = EdgeList.of(Orientation.OUT);
    private static final EdgeList BACKWARDS = EdgeList.of(Orientation.IN);

    private static final int UNSEEN = 0;

    /** Above every order of discovery, so an edge into a finished component lowers nothing. */
    private static final int FINISHED = Integer.MAX_VALUE;

    /** The order in which each vertex was discovered, from 1. */
    private final Ints orders;

    private final Adjacency edges;

    /** The vertices whose component is still open. */
    private final Ints open;

    /** For each vertex on the search's path: itself with its lowest order so far, and its next edge. */
    private final Longs path;

    private int discovered;
    private int openCount;

    StrongComponents(Projection graph) {
        super(graph, Access.SEQUENTIAL, VertexValues.Meaning.NAMES);
        this.orders = space.ints(count, Access.RANDOM);
        this.edges = graph.edges(FORWARDS);
        this.open = space.ints(0, Access.SEQUENTIAL);
        this.path = space.longs(0, Access.SEQUENTIAL);
    }

    @Override
    boolean iterate(int done) {
        if (count > 0) {
            finishComponentOf(bestConnected());
        }
        for (int vertex = 0; vertex < count; vertex++) {
            if (orders.get(vertex) == UNSEEN) {
                search(vertex);
            }
        }
        nameGroups(orders);
        return true;
    }

    private int bestConnected() {
        Adjacency incoming = graph.edges(BACKWARDS);
        int best = 0;
        long most = 0;
        for (int vertex = 0; vertex < count; vertex++) {
            long eitherWay = Math.min(edges.degree(vertex), incoming.degree(vertex));
            if (eitherWay > most) {
                most = eitherWay;
                best = vertex;
            }
        }
        return best;
    }

    private void finishComponentOf(int pivot) {
        try (Reach forwards = new Reach(graph, FORWARDS, pivot)) {
            setEach(forwards::level);
        }
        try (Reach backwards = new Reach(graph, BACKWARDS, pivot)) {
            setEach(vertex -> {
                boolean member = values.get(vertex) >= 0 && backwards.level(vertex) >= 0;
                orders.set(vertex, member ? FINISHED : UNSEEN);
                return pivot;
            });
        }
    }

    private void search(int start) {
        long depth = 0;
        int vertex = start;
        int lowest = discover(vertex);
        long edge = edges.first(vertex);
        while (true) {
            long end = edges.first(vertex + 1);
            int order;
            while (edge < end && (order = orders.get(edges.neighbour(edge))) != UNSEEN) {
                lowest = Math.min(lowest, order);
                edge++;
            }
            if (edge < end) {
                path.grow(depth + 2);
                path.set(depth++, (long) vertex << Integer.SIZE | lowest);
                path.set(depth++, edge + 1);
                vertex = edges.neighbour(edge);
                lowest = discover(vertex);
                edge = edges.first(vertex);
                continue;
            }
            if (lowest == orders.get(vertex)) {
                finishComponent(vertex);
            }
            if (depth == 0) {
                return;
            }
            edge = path.get(--depth);
            long frame = path.get(--depth);
            vertex = (int) (frame >>> Integer.SIZE);
            lowest = Math.min(lowest, (int) frame);
        }
    }

    private int discover(int vertex) {
        space.check();
        open.grow(openCount + 1L);
        open.set(openCount++, vertex);
        orders.set(vertex, ++discovered);
        return discovered;
    }

    private void finishComponent(int root) {
        int member;
        do {
            member = open.get(--openCount);
            orders.set(member, FINISHED);
            values.set(member, root);
        } while (member != root);
    }
}
