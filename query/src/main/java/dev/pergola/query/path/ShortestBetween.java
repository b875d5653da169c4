package dev.pergola.query.path;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.storage.value.EdgeRef;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds one shortest walk of an allowed length between two vertices, by searching from both (Pohl, 1971). Each level
 * goes to the side that has fewer edges to read. Levels are whole, so the first vertex where the sides meet lies on a
 * shortest walk, and on the deepest level of each.
 */
public final class ShortestBetween implements PathSearch {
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

    private final PathQuery query;
    private final Side forward;
    private final Side backward;
    private final Meter meter;
    private long target;
    private boolean searching;
    private int min;
    private @Nullable Side expanding;

    public ShortestBetween(PathQuery query, Execution run) {
        this.query = query;
        this.forward = new Side(query, query.edges(), run);
        this.backward = new Side(query, query.edges().reversed(), run);
        this.meter = run.meter();
    }

    @Override
    public void start(Batch row, long source, long to) {
        boolean sameVertex = source == to;
        target = to;
        // Every walk between two vertices has an edge, so that bound needs no level of its own.
        min = query.min() == 1 && !sameVertex ? 0 : query.min();
        forward.search.start(source, row);
        backward.search.start(target, row);
        forward.resetCost();
        backward.resetCost();
        expanding = null;
        searching = !(sameVertex && query.open());
    }

    @Override
    public boolean step(FoundPaths found) {
        if (!searching) {
            return false;
        } else if (min == 0 && length() == 0 && forward.search.hasVisited(target)) {
            report(target, found);
        } else if (expanding != null) {
            expand(expanding, found);
        } else if (length() == query.max() || forward.search.size() == 0 || backward.search.size() == 0) {
            searching = false;
        } else {
            chooseSide();
        }
        return true;
    }

    private int length() {
        return forward.search.depth() + backward.search.depth();
    }

    /** Counts edges only on the side that is cheaper so far, so choosing never costs more than the level chosen. */
    private void chooseSide() {
        for (int i = 0; i < DEGREES_PER_STEP; i++) {
            Side side = forward.leastCost() <= backward.leastCost() ? forward : backward;
            if (side.counted == side.search.size()) {
                side.search.beginLevel(length() < min);
                side.resetCost();
                expanding = side;
                return;
            }
            side.edges += side.degrees.of(side.search.vertices()[side.counted++]);
        }
    }

    private void expand(Side side, FoundPaths found) {
        BreadthFirst search = side.search;
        BreadthFirst other = side == forward ? backward.search : forward.search;
        int from = search.size();
        search.expand();
        if (search.size() > from) {
            meter.reachDepth(length());
        }
        long[] vertices = search.vertices();
        for (int i = length() < min ? search.size() : from; i < search.size(); i++) {
            if (other.hasVisited(vertices[i])) {
                report(vertices[i], found);
                return;
            }
        }
        if (search.levelDone()) {
            expanding = null;
        }
    }

    private void report(long meeting, FoundPaths found) {
        searching = false;
        found.add(target, length());
        if (query.traced()) {
            EdgeRef[] edges = Arrays.copyOf(edgesTo(meeting, forward.search), length());
            EdgeRef[] rest = edgesTo(meeting, backward.search);
            for (int i = 0; i < rest.length; i++) {
                edges[edges.length - 1 - i] = rest[i];
            }
            found.trace(edges);
        }
    }

    private static EdgeRef[] edgesTo(long vertex, BreadthFirst search) {
        int position = 0;
        while (search.vertices()[position] != vertex) {
            position++;
        }
        return search.edgesTo(position);
    }
}
