package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.Adjacency;
import dev.pergola.query.algorithm.input.EdgeList;
import dev.pergola.query.algorithm.input.Lanes;
import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Ints;
import dev.pergola.query.algorithm.vector.Longs;
import dev.pergola.query.path.weighted.Costs;

/**
 * Power iteration, in O(V + E) each. A vertex pulls its neighbours' shares in the order of its edges, and sums over all
 * vertices are added as fixed-point integers, so no bit of a rank depends on the lanes.
 */
final class PageRank extends Algorithm {
    /** The sums are at most 2. */
    private static final double FIXED_POINT = 0x1p61;

    private static final int GATHERED = 2048;

    private final double damping;
    private final double tolerance;
    private final boolean weighted;

    /** What each vertex gives for one unit of an edge's weight. */
    private final Longs shares;

    private final Adjacency outgoing;
    private final Longs outWeights;
    private final Adjacency incoming;

    /** How often each vertex is among the sources. Empty if there are none, and every vertex counts once. */
    private final Ints restarts;

    private final double restartCount;

    PageRank(Projection graph, EdgeList list, double damping, double tolerance, int[] sources) {
        super(graph, Access.SEQUENTIAL, VertexValues.Meaning.FLOATS);
        this.damping = damping;
        this.tolerance = tolerance;
        this.weighted = list.weight() != null;
        this.shares = graph.perVertex(Access.RANDOM);
        this.outWeights = space.longs(0, Access.SEQUENTIAL);
        this.outgoing = graph.edges(new EdgeList(list.orientation().reversed(), false, null));
        this.incoming = graph.edges(list);
        this.restarts = space.ints(sources.length == 0 ? 0 : count, Access.SEQUENTIAL);
        this.restartCount = sources.length == 0 ? count : sources.length;
        for (int source : sources) {
            restarts.set(source, restarts.get(source) + 1);
        }
        if (weighted) {
            sumOutWeights();
        }
    }

    @Override
    boolean iterate(int done) {
        if (done == 0) {
            setEach(vertex -> Double.doubleToRawLongBits(restartsAt(vertex) / restartCount));
        }
        double dangling = graph.eachChunk(this::share) / FIXED_POINT;
        double restart = (1 - damping + damping * dangling) / restartCount;
        return Lanes.run(space, 0, count, lane -> pulling(restart)) / FIXED_POINT <= tolerance;
    }

    /** Adds them up among the shares, which have the better claim on memory. */
    private void sumOutWeights() {
        for (int vertex = 0; vertex < count; vertex += Lanes.CHUNK) {
            space.check();
            long end = incoming.first(Math.min(count, vertex + Lanes.CHUNK));
            for (long edge = incoming.first(vertex); edge < end; edge++) {
                int source = incoming.neighbour(edge);
                shares.setFloat(source, shares.getFloat(source) + incoming.weight(edge));
            }
        }
        outWeights.copyFrom(shares);
    }

    /** Returns the rank of the vertices that have nobody to give it to. */
    private long share(int from, int until) {
        double dangling = 0;
        for (int vertex = from; vertex < until; vertex++) {
            double weight = weighted ? outWeights.getFloat(vertex) : outgoing.degree(vertex);
            if (weight > Double.MAX_VALUE) {
                throw Costs.overflow();
            }
            boolean dangles = weight < Double.MIN_NORMAL;
            dangling += dangles ? values.getFloat(vertex) : 0;
            shares.setFloat(vertex, dangles ? 0 : values.getFloat(vertex) / weight);
        }
        return Math.round(dangling * FIXED_POINT);
    }

    private Lanes.Work pulling(double restart) {
        long[] gathered = new long[GATHERED];
        return (from, until) -> pull(from, until, restart, gathered);
    }

    /** Returns by how much the ranks have changed. */
    private long pull(int from, int until, double restart, long[] gathered) {
        double change = 0;
        long edge = incoming.first(from);
        long last = incoming.first(until);
        int next = 0;
        int filled = 0;
        for (int vertex = from; vertex < until; vertex++) {
            double received = 0;
            for (long end = incoming.first(vertex + 1); edge < end; ) {
                if (next == filled) {
                    filled = (int) Math.min(GATHERED, last - edge);
                    gather(edge, filled, gathered);
                    next = 0;
                }
                int stop = (int) Math.min(filled, next + end - edge);
                edge += stop - next;
                for (; next < stop; next++) {
                    received += Double.longBitsToDouble(gathered[next]);
                }
            }
            double rank = restart * restartsAt(vertex) + damping * received;
            change += Math.abs(rank - values.getFloat(vertex));
            values.setFloat(vertex, rank);
        }
        return (long) Math.ceil(change * FIXED_POINT);
    }

    private void gather(long firstEdge, int size, long[] into) {
        incoming.gather(shares, firstEdge, size, into);
        for (int i = 0; weighted && i < size; i++) {
            into[i] = Double.doubleToRawLongBits(Double.longBitsToDouble(into[i]) * incoming.weight(firstEdge + i));
        }
    }

    private int restartsAt(int vertex) {
        return restarts.size() == 0 ? 1 : restarts.get(vertex);
    }
}
