package dev.pergola.query.path;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import org.jspecify.annotations.Nullable;

/** A breadth-first search from each of two vertices (Pohl, 1971). Each level goes to the one with fewer edges to read. */
final class BothEnds {
    static final int NO_MEETING = -1;

    private static final int DEGREES_PER_STEP = 256;

    /** What it costs to look up a vertex, in edges read. */
    private static final int VERTEX_COST = 8;

    /** One end's search, and how far the cost of its next level has been added up. */
    private static final class Side {
        final BreadthFirst search;
        final Degrees degrees;
        int counted;
        long edges;

        Side(PathQuery query, EdgeChoice choice, Execution run) {
            search = new BreadthFirst(query, choice, run);
            degrees = new Degrees(choice, run);
        }

        long leastCost() {
            return edges + (long) VERTEX_COST * search.size();
        }

        void resetCost() {
            counted = 0;
            edges = 0;
        }
    }

    final BreadthFirst forward;
    final BreadthFirst backward;
    private final Side ahead;
    private final Side behind;
    private final boolean reversible;

    BothEnds(PathQuery query, Execution run) {
        this.ahead = new Side(query, query.edges(), run);
        this.behind = new Side(query, query.edges().reversed(), run);
        this.forward = ahead.search;
        this.backward = behind.search;
        this.reversible = query.edges().isReversible(run.graph().paths());
    }

    void start(Batch row, long source, long target) {
        forward.start(source, row);
        backward.start(target, row);
        ahead.resetCost();
        behind.resetCost();
    }

    /** The edges of a walk through both deepest levels. */
    int length() {
        return forward.depth() + backward.depth();
    }

    /** Between levels: whether one search has reached all that it can. */
    boolean exhausted() {
        return forward.size() == 0 || backward.size() == 0;
    }

    /**
     * The search whose next level the caller is to begin, or null if that takes another call to find out. It counts
     * edges only on the side that is cheaper so far, so choosing never costs more than the level chosen.
     */
    @Nullable
    BreadthFirst choose() {
        if (!reversible) {
            return forward;
        }
        for (int i = 0; i < DEGREES_PER_STEP; i++) {
            Side side = ahead.leastCost() <= behind.leastCost() ? ahead : behind;
            if (side.counted == side.search.size()) {
                side.resetCost();
                return side.search;
            }
            side.edges += side.degrees.of(side.search.vertices()[side.counted++]);
        }
        return null;
    }

    /** The first position from one on, in a search's deepest level, of a vertex that the other has visited. */
    int meeting(BreadthFirst search, int from) {
        BreadthFirst other = search == forward ? backward : forward;
        long[] vertices = search.vertices();
        for (int i = from; i < search.size(); i++) {
            if (other.hasVisited(vertices[i])) {
                return i;
            }
        }
        return NO_MEETING;
    }
}
