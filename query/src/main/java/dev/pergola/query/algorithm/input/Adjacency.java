package dev.pergola.query.algorithm.input;

import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Ints;
import dev.pergola.query.algorithm.vector.Longs;
import dev.pergola.query.algorithm.vector.Shelf;

/** An {@link EdgeList} in vectors. A vertex's edges are those from its {@link #first} up to the next vertex's. */
public final class Adjacency {
    /** No weight is negative, so the sign bit is free to mark the bits of a float. */
    static final long FLOAT = Long.MIN_VALUE;

    final Longs offsets;
    final Ints neighbours;
    final Longs weights;

    Adjacency(Shelf shelf, EdgeList list) {
        this.offsets = shelf.longs(list.offsetsName(), Access.SEQUENTIAL);
        this.neighbours = list.withNeighbours()
                ? shelf.ints(list.neighboursName(), Access.SEQUENTIAL)
                : shelf.space().ints(0, Access.SEQUENTIAL);
        this.weights = list.weight() != null
                ? shelf.longs(list.weightsName(), Access.SEQUENTIAL)
                : shelf.space().longs(0, Access.SEQUENTIAL);
    }

    /** For the number of vertices, the number of edges. */
    public long first(int vertex) {
        return offsets.get(vertex);
    }

    public long degree(int vertex) {
        return offsets.get(vertex + 1L) - offsets.get(vertex);
    }

    public int neighbour(long edge) {
        return neighbours.get(edge);
    }

    /** Reads a vector at the neighbours of some edges. In one loop, the waits for memory overlap. */
    public void gather(Longs vector, long firstEdge, int count, long[] into) {
        vector.gather(neighbours, firstEdge, count, into);
    }

    /** The weight if no weight {@linkplain #hasFloats is a float}. */
    public long wholeWeight(long edge) {
        return weights.get(edge);
    }

    public double weight(long edge) {
        long stored = weights.get(edge);
        return stored < 0 ? Double.longBitsToDouble(stored & ~FLOAT) : stored;
    }

    /** Whether any of the edges of these vertices has a float as its weight. */
    public boolean hasFloats(int fromVertex, int untilVertex) {
        long all = 0;
        for (long edge = first(fromVertex), end = first(untilVertex); edge < end; edge++) {
            all |= weights.get(edge);
        }
        return all < 0;
    }
}
