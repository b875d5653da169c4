package dev.pergola.query.path.shape;

import static dev.pergola.query.path.shape.StateGraph.NONE;

import dev.pergola.query.budget.Meter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;

/**
 * Finds out whether the source can be reached from a state without what a path has used up. This keeps a search for a
 * path that does not exist from trying every path that does. It tries the cheapest way first, which mostly works.
 */
final class WayBack {
    private static final int MOVES_PER_STEP = 16;

    enum Answer {
        FOUND,
        NONE,
        NOT_YET
    }

    private final StateGraph graph;
    private final PartialPath path;
    private final Meter meter;

    /** For each state on the way, the move to try next. */
    private final IntArrayList moves = new IntArrayList();

    /** The number of the last search that entered each state. */
    private long[] entered = {};

    private long search;

    WayBack(StateGraph graph, PartialPath path, Meter meter) {
        this.graph = graph;
        this.path = path;
        this.meter = meter;
    }

    void start(int state) {
        entered = LongArrays.grow(entered, graph.stateCount());
        entered[state] = ++search;
        moves.add(graph.firstMove(state));
    }

    boolean searching() {
        return !moves.isEmpty();
    }

    Answer step() {
        meter.work(MOVES_PER_STEP);
        for (int i = 0; i < MOVES_PER_STEP && !moves.isEmpty(); i++) {
            int move = moves.popInt();
            if (move == NONE) {
                continue;
            }
            int origin = graph.origin(move);
            if (origin == NONE) {
                moves.clear();
                return Answer.FOUND;
            }
            moves.add(graph.nextMove(move));
            if (entered[origin] != search && !path.rulesOut(graph.edgeId(move), graph.vertex(origin))) {
                entered[origin] = search;
                moves.add(graph.firstMove(origin));
            }
        }
        return moves.isEmpty() ? Answer.NONE : Answer.NOT_YET;
    }
}
