package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.Adjacency;
import dev.pergola.query.algorithm.input.EdgeList;
import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Ints;

/**
 * Union-find with path halving, in O(E log V) and near O(E) in practice. A root is linked under a smaller one with one
 * atomic step, so lanes need no lock, and a component's root is its smallest vertex however they interleave.
 */
final class WeakComponents extends Algorithm {
    private final Ints parents;
    private final Adjacency edges;

    WeakComponents(Projection graph, EdgeList list) {
        super(graph, Access.SEQUENTIAL, VertexValues.Meaning.NAMES);
        this.parents = space.ints(count, Access.RANDOM);
        this.edges = graph.edges(list);
    }

    @Override
    boolean iterate(int done) {
        for (int vertex = 0; vertex < count; vertex++) {
            parents.set(vertex, vertex);
        }
        // Two edges of each vertex join most of a real graph. The rest then mostly find equal parents, in one read.
        graph.eachChunk((from, until) -> link(from, until, 2));
        graph.eachChunk(this::flatten);
        graph.eachChunk((from, until) -> link(from, until, edges.first(count)));
        setEach(this::root);
        if (!graph.ranksByElementId()) {
            nameGroups(parents);
        }
        return true;
    }

    private long link(int from, int until, long edgesOfEach) {
        for (int vertex = from; vertex < until; vertex++) {
            long first = edges.first(vertex);
            long end = Math.min(edges.first(vertex + 1), first + edgesOfEach);
            int parent = parents.get(vertex);
            for (long edge = first; edge < end; edge++) {
                int other = parents.get(edges.neighbour(edge));
                if (other != parent) {
                    parent = union(parent, other);
                }
            }
        }
        return 0;
    }

    private long flatten(int from, int until) {
        for (int vertex = from; vertex < until; vertex++) {
            parents.set(vertex, root(vertex));
        }
        return 0;
    }

    /** Returns what was the root of both. */
    private int union(int first, int second) {
        while (true) {
            int one = root(first);
            int other = root(second);
            int larger = Math.max(one, other);
            if (one == other || parents.replace(larger, larger, Math.min(one, other))) {
                return Math.min(one, other);
            }
        }
    }

    /** A stale parent is still an ancestor, so racing with other lanes does no harm. */
    private int root(int start) {
        int vertex = start;
        for (int parent; (parent = parents.get(vertex)) != vertex; ) {
            int grandparent = parents.get(parent);
            if (grandparent == parent) {
                return parent;
            }
            parents.set(vertex, grandparent);
            vertex = grandparent;
        }
        return vertex;
    }
}
