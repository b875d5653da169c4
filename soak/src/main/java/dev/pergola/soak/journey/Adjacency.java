package dev.pergola.soak.journey;

import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** An oracle's graph. Vertices are any numbers from 0. Edges are numbered from 0 as they are added, and never again. */
public final class Adjacency {
    /** What {@link #distance} gives if there is no path. */
    public static final int OUT_OF_REACH = -1;

    public enum Way {
        OUT,
        IN,
        /** Meets a self-loop once. */
        EITHER;

        Way reversed() {
            return this == EITHER ? EITHER : this == OUT ? IN : OUT;
        }
    }

    private final IntList sources = new IntArrayList();
    private final IntList targets = new IntArrayList();
    private final BitSet present = new BitSet();
    private final List<IntList> outgoing = new ArrayList<>();
    private final List<IntList> incoming = new ArrayList<>();

    /** Returns the edge's number. */
    public int add(int source, int target) {
        int edge = sources.size();
        sources.add(source);
        targets.add(target);
        present.set(edge);
        while (outgoing.size() <= Math.max(source, target)) {
            outgoing.add(new IntArrayList());
            incoming.add(new IntArrayList());
        }
        outgoing.get(source).add(edge);
        incoming.get(target).add(edge);
        return edge;
    }

    /** Its ends can still be asked for. */
    public void remove(int edge) {
        present.clear(edge);
        outgoing.get(source(edge)).rem(edge);
        incoming.get(target(edge)).rem(edge);
    }

    public boolean has(long edge) {
        return edge >= 0 && edge < sources.size() && present.get((int) edge);
    }

    public int source(int edge) {
        return sources.getInt(edge);
    }

    public int target(int edge) {
        return targets.getInt(edge);
    }

    public int otherEnd(int edge, int vertex) {
        return source(edge) == vertex ? target(edge) : source(edge);
    }

    /** A copy. A number that is no vertex has none. */
    public int[] edges(int vertex, Way way) {
        if (vertex < 0 || vertex >= outgoing.size()) {
            return new int[0];
        }
        return switch (way) {
            case OUT -> outgoing.get(vertex).toIntArray();
            case IN -> incoming.get(vertex).toIntArray();
            case EITHER ->
                IntStream.concat(
                                Arrays.stream(edges(vertex, Way.OUT)),
                                Arrays.stream(edges(vertex, Way.IN)).filter(edge -> source(edge) != vertex))
                        .toArray();
        };
    }

    /** Whether the edge is there, and can be followed from the one vertex to the other. */
    public boolean leads(long edge, long from, long to, Way way) {
        return has(edge)
                && ((way != Way.IN && source((int) edge) == from && target((int) edge) == to)
                        || (way != Way.OUT && target((int) edge) == from && source((int) edge) == to));
    }

    /**
     * Each vertex at the end of a walk of 1 to {@code maxHops} edges that pass the test, with the fewest edges of such a
     * walk, nearest first. The start is among them only if a cycle leads back to it.
     */
    public Int2IntMap reach(int start, Way way, int maxHops, IntPredicate follows) {
        Int2IntMap hops = new Int2IntLinkedOpenHashMap();
        IntList level = IntList.of(start);
        for (int hop = 1; hop <= maxHops; hop++) {
            level = nextLevel(level, way, follows, hops, hop);
        }
        return hops;
    }

    /** The fewest edges, from 1 to {@code maxHops}, of a walk between two vertices; or {@link #OUT_OF_REACH}. */
    public int distance(int from, int to, Way way, int maxHops, IntPredicate follows) {
        Int2IntMap ahead = new Int2IntLinkedOpenHashMap();
        Int2IntMap behind = new Int2IntLinkedOpenHashMap(new int[] {to}, new int[] {0});
        IntList front = IntList.of(from);
        IntList back = IntList.of(to);
        for (int hops = 1; hops <= maxHops; hops++) {
            if (hops == 1 || front.size() <= back.size()) {
                front = nextLevel(front, way, follows, ahead, hops);
            } else {
                back = nextLevel(back, way.reversed(), follows, behind, hops);
            }
            if (front.intStream().anyMatch(behind::containsKey)
                    || back.intStream().anyMatch(ahead::containsKey)) {
                return hops;
            }
        }
        return OUT_OF_REACH;
    }

    private IntList nextLevel(IntList level, Way way, IntPredicate follows, Int2IntMap seen, int hop) {
        IntList next = new IntArrayList();
        for (int i = 0; i < level.size(); i++) {
            int vertex = level.getInt(i);
            for (int edge : edges(vertex, way)) {
                int other = otherEnd(edge, vertex);
                if (!seen.containsKey(other) && follows.test(edge)) {
                    seen.put(other, hop);
                    next.add(other);
                }
            }
        }
        return next;
    }
}
