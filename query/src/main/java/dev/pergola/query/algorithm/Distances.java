package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.Adjacency;
import dev.pergola.query.algorithm.input.EdgeList;
import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.path.weighted.Costs;

/**
 * Dijkstra's algorithm on a radix heap, in O(V + E) for 64-bit costs. Distances are exact integers unless some weight
 * is a float. Either kind compares as its bits do, and unsigned, the bits of no value are above all others.
 */
final class Distances extends Algorithm {
    private static final int BATCH = 64;
    private static final int OFFERS = 256;

    private final int source;
    private final Adjacency edges;
    private final boolean floats;
    private final Costs costs = new Costs();
    private final RadixQueue queue;
    private final int[] offeredVertices = new int[OFFERS];
    private final long[] offeredCosts = new long[OFFERS];
    private int offers;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads of a prefetch.
    private long prefetched;

    Distances(Projection graph, EdgeList list, int source) {
        super(graph, Access.RANDOM, VertexValues.Meaning.INTEGERS);
        this.source = source;
        this.edges = graph.edges(list);
        this.floats = graph.eachChunk((from, until) -> edges.hasFloats(from, until) ? 1 : 0) > 0;
        this.queue = new RadixQueue(space);
        costs.encode(floats ? (Number) 0.0 : (Number) 0L);
    }

    @Override
    VertexValues.Meaning meaning() {
        return floats ? VertexValues.Meaning.FLOATS : VertexValues.Meaning.INTEGERS;
    }

    @Override
    boolean iterate(int done) {
        values.fill(VertexValues.ABSENT);
        values.set(source, 0);
        queue.add(0, source);
        int[] batch = new int[BATCH];
        while (queue.size() > 0) {
            space.check();
            space.holdFrontier(queue.size());
            int removed = queue.removeLeast(batch);
            long cost = queue.cost();
            int settled = 0;
            for (int i = 0; i < removed; i++) {
                batch[settled] = batch[i];
                settled += values.get(batch[i]) == cost ? 1 : 0;
            }
            if (settled > 0 && cost == Costs.OVERFLOW) {
                throw Costs.overflow();
            }
            prefetch(batch, settled);
            for (int i = 0; i < settled; i++) {
                relax(batch[i], cost);
            }
            acceptOffers();
        }
        return true;
    }

    /** Lets the waits for the edges of several vertices overlap. */
    private void prefetch(int[] vertices, int size) {
        for (int i = 0; i < size && space.isInMemory(); i++) {
            long first = edges.first(vertices[i]);
            long last = edges.first(vertices[i] + 1) - 1;
            if (last >= first) {
                prefetched += edges.neighbour(first) + edges.wholeWeight(first) + edges.wholeWeight(last);
            }
        }
    }

    private void relax(int vertex, long cost) {
        for (long edge = edges.first(vertex), end = edges.first(vertex + 1); edge < end; edge++) {
            offeredVertices[offers] = edges.neighbour(edge);
            offeredCosts[offers] =
                    costs.add(cost, floats ? Double.doubleToRawLongBits(edges.weight(edge)) : edges.wholeWeight(edge));
            if (++offers == OFFERS) {
                acceptOffers();
            }
        }
    }

    /** Reads the distances in a loop of their own first, where the waits for them overlap. */
    private void acceptOffers() {
        long seen = 0;
        for (int i = 0; i < offers && space.isInMemory(); i++) {
            seen += values.get(offeredVertices[i]);
        }
        prefetched += seen;
        for (int i = 0; i < offers; i++) {
            if (offeredCosts[i] + Long.MIN_VALUE < values.get(offeredVertices[i]) + Long.MIN_VALUE) {
                values.set(offeredVertices[i], offeredCosts[i]);
                queue.add(offeredCosts[i], offeredVertices[i]);
            }
        }
        offers = 0;
    }
}
