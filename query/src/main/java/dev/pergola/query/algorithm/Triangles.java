package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.Adjacency;
import dev.pergola.query.algorithm.input.EdgeList;
import dev.pergola.query.algorithm.input.Lanes;
import dev.pergola.query.algorithm.input.Orientation;
import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Ints;
import dev.pergola.query.algorithm.vector.Longs;
import java.util.List;
import java.util.stream.Stream;

/**
 * Triangle counts and local clustering, without self-loops and parallel edges, in O(E √E). Each pair of neighbours is
 * listed once, at the one with fewer edges, so each triangle is found once, at its lowest corner.
 */
final class Triangles extends Algorithm {
    /** Marks a listed neighbour that has edges both ways. */
    private static final int MUTUAL = Integer.MIN_VALUE;

    // The marks of a neighbour while it is being listed. Later a mark is the number of edges to it.
    private static final int OUT = 1;
    private static final int IN = 2;

    private final boolean asShare;
    private final boolean directed;

    /** For each lane, two bits for each vertex. They are all 0 between two vertices. */
    private final List<Longs> marks;

    /** The order of the corners: each vertex's number of edges. */
    private final Ints heights;

    private final Adjacency outgoing;
    private final Adjacency incoming;

    /** Each vertex's higher neighbours. The list of one starts where that of the one before ends. */
    private final Ints higher;

    private final Longs starts;
    private final Ints neighbourCounts;

    /**
     * @param asShare whether to divide by the pairs of neighbours
     * @param directed whether a pair has two possible edges, one each way
     */
    Triangles(Projection graph, boolean asShare, boolean directed) {
        super(graph, Access.RANDOM, asShare ? VertexValues.Meaning.FLOATS : VertexValues.Meaning.INTEGERS);
        this.asShare = asShare;
        this.directed = directed;
        this.marks = Stream.generate(() -> space.longs(2L * (count / Long.SIZE + 1), Access.RANDOM))
                .limit(Lanes.count(space))
                .toList();
        this.heights = space.ints(count, Access.RANDOM);
        this.outgoing = graph.edges(EdgeList.of(Orientation.OUT));
        this.incoming = graph.edges(EdgeList.of(Orientation.IN));
        this.starts = space.longs(count + 1L, Access.SEQUENTIAL);
        this.higher = space.ints(0, Access.SEQUENTIAL);
        this.neighbourCounts = space.ints(count, Access.SEQUENTIAL);
    }

    @Override
    boolean iterate(int done) {
        for (int vertex = 0; vertex < count; vertex++) {
            heights.set(vertex, (int) Math.min(Integer.MAX_VALUE, outgoing.degree(vertex) + incoming.degree(vertex)));
        }
        eachVertex((vertex, seen) -> starts.set(vertex + 1L, listHigher(vertex, seen, false)));
        for (int vertex = 0; vertex < count; vertex++) {
            starts.set(vertex + 1L, starts.get(vertex + 1L) + starts.get(vertex));
        }
        higher.grow(starts.get(count));
        eachVertex((vertex, seen) -> listHigher(vertex, seen, true));
        eachVertex(this::closeTriangles);
        if (asShare) {
            setEach(vertex -> {
                double neighbours = neighbourCounts.get(vertex);
                double possible = neighbours * (neighbours - 1) / (directed ? 1 : 2);
                return Double.doubleToRawLongBits(neighbours < 2 ? 0 : values.get(vertex) / possible);
            });
        }
        return true;
    }

    private interface Visit {
        void at(int vertex, Longs marks);
    }

    private void eachVertex(Visit visit) {
        Lanes.run(space, 0, count, lane -> (from, until) -> {
            for (int vertex = from; vertex < until; vertex++) {
                space.check();
                visit.at(vertex, marks.get(lane));
            }
            return 0;
        });
    }

    /** Counts the vertex's distinct neighbours, and returns how many are higher. */
    private int listHigher(int vertex, Longs seen, boolean writes) {
        mark(outgoing, vertex, seen, OUT);
        mark(incoming, vertex, seen, IN);
        long start = writes ? starts.get(vertex) : 0;
        long height = (long) heights.get(vertex) << Integer.SIZE | vertex;
        int distinct = 0;
        int listed = 0;
        for (int side = 0; side < 2; side++) {
            Adjacency edges = side == 0 ? outgoing : incoming;
            for (long edge = edges.first(vertex), end = edges.first(vertex + 1); edge < end; edge++) {
                int neighbour = edges.neighbour(edge);
                int ways = markOf(seen, neighbour);
                if (ways != 0) {
                    flip(seen, neighbour, ways);
                    distinct += neighbour == vertex ? 0 : 1;
                    if (((long) heights.get(neighbour) << Integer.SIZE | neighbour) > height) {
                        if (writes) {
                            higher.set(start + listed, directed && ways == (OUT | IN) ? neighbour | MUTUAL : neighbour);
                        }
                        listed++;
                    }
                }
            }
        }
        neighbourCounts.set(vertex, distinct);
        return listed;
    }

    /** Gives each corner the number of edges on the side opposite it. */
    private void closeTriangles(int vertex, Longs seen) {
        long start = starts.get(vertex);
        long end = starts.get(vertex + 1L);
        if (end - start < 2) {
            return;
        }
        flipAll(seen, start, end);
        for (long i = start; i < end; i++) {
            int middle = higher.get(i) & ~MUTUAL;
            for (long j = starts.get(middle), last = starts.get(middle + 1L); j < last; j++) {
                int top = higher.get(j) & ~MUTUAL;
                int edgesToTop = markOf(seen, top);
                if (edgesToTop != 0) {
                    values.add(vertex, edgesOf(higher.get(j)));
                    values.add(middle, edgesToTop);
                    values.add(top, edgesOf(higher.get(i)));
                }
            }
        }
        flipAll(seen, start, end);
    }

    private void flipAll(Longs seen, long start, long end) {
        for (long i = start; i < end; i++) {
            flip(seen, higher.get(i) & ~MUTUAL, edgesOf(higher.get(i)));
        }
    }

    private static int edgesOf(int listed) {
        return listed < 0 ? 2 : 1;
    }

    private static void mark(Adjacency edges, int vertex, Longs seen, int way) {
        for (long edge = edges.first(vertex), end = edges.first(vertex + 1); edge < end; edge++) {
            int neighbour = edges.neighbour(edge);
            flip(seen, neighbour, way & ~markOf(seen, neighbour));
        }
    }

    private static int markOf(Longs seen, int vertex) {
        return (int) (seen.get(vertex >>> 5) >>> (2 * vertex)) & 3;
    }

    private static void flip(Longs seen, int vertex, int bits) {
        seen.set(vertex >>> 5, seen.get(vertex >>> 5) ^ (long) bits << (2 * vertex));
    }
}
