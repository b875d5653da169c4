package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.Adjacency;
import dev.pergola.query.algorithm.input.EdgeList;
import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Ints;
import dev.pergola.query.algorithm.vector.Longs;

/** Tarjan's depth-first search in O(V + E), with its stacks in vectors, so that any depth is allowed. */
final class StrongComponents extends Algorithm {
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

    StrongComponents(Projection graph, EdgeList list) {
        super(graph, Access.SEQUENTIAL, VertexValues.Meaning.NAMES);
        this.orders = space.ints(count, Access.RANDOM);
        this.edges = graph.edges(list);
        this.open = space.ints(count, Access.SEQUENTIAL);
        this.path = space.longs(2L * count, Access.SEQUENTIAL);
    }

    @Override
    boolean iterate(int done) {
        for (int vertex = 0; vertex < count; vertex++) {
            if (orders.get(vertex) == UNSEEN) {
                search(vertex);
            }
        }
        nameGroups(orders);
        return true;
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
