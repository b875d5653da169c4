package dev.pergola.query.path.shape;

import dev.pergola.query.budget.Meter;
import dev.pergola.query.path.weighted.Costs;
import dev.pergola.storage.value.Values;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenCustomHashMap;
import it.unimi.dsi.fastutil.ints.IntHash;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The states that a search has reached from one source, each with its least cost so far and with moves that lead to it.
 * A state's first move is one that gives it that cost. States and moves are numbered from 1.
 */
final class StateGraph {
    /** The end of a list of moves; and, as a state, where the first moves come from. */
    static final int NONE = 0;

    private static final int BYTES_PER_STATE = 128;
    private static final int BYTES_PER_MOVE = 36;

    /** Tells states apart, either by all that they are or without how far their count is past the loop's lower bound. */
    private final class Identity implements IntHash.Strategy {
        private final boolean exact;

        Identity(boolean exact) {
            this.exact = exact;
        }

        @Override
        public int hashCode(int state) {
            long hash = HashCommon.mix(vertices[state]) + 31L * places[state] + 1021L * countOf(state);
            return Long.hashCode(hash) + Arrays.hashCode(carried[state]);
        }

        @Override
        public boolean equals(int one, int other) {
            if (one == NONE || other == NONE) {
                return one == other;
            }
            return vertices[one] == vertices[other]
                    && places[one] == places[other]
                    && countOf(one) == countOf(other)
                    && Arrays.equals(carried[one], carried[other]);
        }

        private int countOf(int state) {
            return exact ? counts[state] : program.leastCount(places[state], counts[state]);
        }
    }

    private final Program program;
    private final Meter meter;
    private Int2IntOpenCustomHashMap states = new Int2IntOpenCustomHashMap(new Identity(true));

    /** Among settled states that differ only in their count, the one with the most repetitions left. */
    private Int2IntOpenCustomHashMap leastCounts = new Int2IntOpenCustomHashMap(new Identity(false));

    private final LongArrayList costs;
    private long[] vertices = {};
    private int[] places = {};
    private int[] counts = {};
    private int[] depths = {};
    private int[] firstMoves = {};
    private boolean[] settled = {};
    private @Nullable Object[] @Nullable [] carried = new Object[0][];
    private long carriedBytes;

    private final LongArrayList weights;
    private int[] origins = {};
    private int[] nextMoves = {};
    private long[] edgeIds = {};
    private int[] edgeLabels = {};
    private int[] gaps = {};

    StateGraph(Program program, Costs kind, Meter meter) {
        this.program = program;
        this.meter = meter;
        this.costs = kind.column();
        this.weights = kind.column();
    }

    /** Starts over, once the costs have been reset. */
    void start() {
        states = new Int2IntOpenCustomHashMap(new Identity(true));
        leastCounts = new Int2IntOpenCustomHashMap(new Identity(false));
        meter.release(carriedBytes);
        carriedBytes = 0;
        costs.add(0);
        weights.add(0);
    }

    int stateCount() {
        return costs.size();
    }

    int moveCount() {
        return weights.size();
    }

    /** The state that a move leads to. If it is new, it has no moves yet. */
    int stateAfter(Moves moves, int move) {
        int state = costs.size();
        if (state >= vertices.length) {
            growStates(Math.max(16, 2 * vertices.length));
        }
        vertices[state] = moves.vertex(move);
        places[state] = moves.place(move);
        counts[state] = moves.count(move);
        @Nullable Object[] values = moves.carried(move);
        carried[state] = values;
        int known = states.putIfAbsent(state, state);
        if (known != NONE) {
            return known;
        }
        meter.visitVertices(1);
        for (int i = 0; values != null && i < values.length; i++) {
            long bytes = 32 + Values.weigh(values[i]);
            meter.reserve(bytes);
            carriedBytes += bytes;
        }
        costs.add(Costs.OVERFLOW);
        firstMoves[state] = NONE;
        settled[state] = false;
        return state;
    }

    /** Adds a move as the first of its state, which gets a lower cost by it. The earlier moves are dropped or kept. */
    void improve(int state, long cost, int move, boolean keepOthers) {
        nextMoves[move] = keepOthers ? firstMoves[state] : NONE;
        firstMoves[state] = move;
        costs.set(state, cost);
        depths[state] = origins[move] == NONE ? 0 : depths[origins[move]] + 1;
        meter.reachDepth(depths[state]);
    }

    /** Adds a move to a state that has one that is no worse. */
    void addAlternative(int state, int move) {
        nextMoves[move] = nextMoves[firstMoves[state]];
        nextMoves[firstMoves[state]] = move;
    }

    int newMove(int origin, long edgeId, int signedLabel, int gap, long weight) {
        int move = weights.size();
        if (move >= origins.length) {
            growMoves(Math.max(16, 2 * origins.length));
        }
        weights.add(weight);
        origins[move] = origin;
        edgeIds[move] = edgeId;
        edgeLabels[move] = signedLabel;
        gaps[move] = gap;
        return move;
    }

    /** Marks a state whose cost is final, and says whether it had not been marked. */
    boolean settle(int state) {
        boolean fresh = !settled[state];
        settled[state] = true;
        return fresh;
    }

    /**
     * Whether a state that was settled before this one can go on in every way that it can, and costs less or, without
     * {@code ties}, no more.
     */
    boolean isOutdone(int state, boolean ties) {
        int rival = leastCounts.get(state);
        if (rival == NONE || counts[state] < counts[rival]) {
            leastCounts.put(state, state);
            return false;
        }
        return !ties || cost(rival) < cost(state);
    }

    long cost(int state) {
        return costs.getLong(state);
    }

    long vertex(int state) {
        return vertices[state];
    }

    int place(int state) {
        return places[state];
    }

    int count(int state) {
        return counts[state];
    }

    int depth(int state) {
        return depths[state];
    }

    @Nullable
    Object @Nullable [] carried(int state) {
        return carried[state];
    }

    int firstMove(int state) {
        return firstMoves[state];
    }

    int nextMove(int move) {
        return nextMoves[move];
    }

    int origin(int move) {
        return origins[move];
    }

    long weight(int move) {
        return weights.getLong(move);
    }

    long edgeId(int move) {
        return edgeIds[move];
    }

    int signedLabel(int move) {
        return edgeLabels[move];
    }

    /** The {@link Gap} between its edge and the next. */
    int gap(int move) {
        return gaps[move];
    }

    private void growStates(int capacity) {
        meter.holdRows(capacity / 2);
        meter.reserve((long) BYTES_PER_STATE * (capacity - vertices.length));
        vertices = Arrays.copyOf(vertices, capacity);
        places = Arrays.copyOf(places, capacity);
        counts = Arrays.copyOf(counts, capacity);
        depths = Arrays.copyOf(depths, capacity);
        firstMoves = Arrays.copyOf(firstMoves, capacity);
        settled = Arrays.copyOf(settled, capacity);
        carried = Arrays.copyOf(carried, capacity);
    }

    private void growMoves(int capacity) {
        meter.holdRows(capacity / 2);
        meter.reserve((long) BYTES_PER_MOVE * (capacity - origins.length));
        weights.ensureCapacity(capacity);
        origins = Arrays.copyOf(origins, capacity);
        nextMoves = Arrays.copyOf(nextMoves, capacity);
        edgeIds = Arrays.copyOf(edgeIds, capacity);
        edgeLabels = Arrays.copyOf(edgeLabels, capacity);
        gaps = Arrays.copyOf(gaps, capacity);
    }
}
