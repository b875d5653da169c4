package dev.pergola.query.path.weighted;

import static dev.pergola.query.path.weighted.Arrivals.NONE;
import static dev.pergola.query.path.weighted.Arrivals.ROOT;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.VertexSet;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.FoundPaths;
import dev.pergola.query.path.Heading;
import dev.pergola.query.path.PathQuery;
import dev.pergola.query.path.PathSearch;
import dev.pergola.storage.value.EdgeRef;
import org.jspecify.annotations.Nullable;

/**
 * Finds a cheapest path to a target, or to every vertex, in O(E log V). There is a side for each end, and the answer is
 * their cheapest meeting once no queued pair of arrivals can be cheaper (Nicholson, 1966). In Dijkstra's search the
 * target's side stands still; A* also adds an estimate to each priority.
 *
 * <p>Under a hop limit a vertex keeps every arrival that no other beats in both cost and hops, which may multiply the
 * work by the limit. So a high limit is first ignored, and the search starts over only if it gets that far.
 */
public final class WeightedSearch implements PathSearch {
    private static final int VERTICES_PER_STEP = 32;
    private static final int LOW_HOP_LIMIT = 16;

    /** An incoming edge's weight lies with its source, and takes a lookup. */
    private static final int INCOMING_EFFORT = 2;

    private record Side(Arrivals arrivals, WeighedEdges edges, int effort) {}

    private final WeightedQuery query;
    private final PathQuery paths;
    private final Slot costSlot;
    private final Meter meter;
    private final long idLimit;
    private final Costs costs = new Costs();
    private final Side forward;
    private final Side backward;
    private final boolean reversible;

    private Batch input = Batch.EMPTY;
    private long source;
    private long target;
    private boolean searching;
    private boolean hopsCount;
    private @Nullable VertexSet reported;
    private @Nullable Side expanding;
    private int expanded;
    private int forwardMeeting;
    private int backwardMeeting;
    private long expandedStates;

    /** Each path's cost is bound to the slot. */
    public WeightedSearch(WeightedQuery query, Slot costSlot, Execution run) {
        this.query = query;
        this.paths = query.paths();
        this.costSlot = costSlot;
        this.meter = run.meter();
        this.idLimit = run.graph().vertexIdLimit();
        this.forward = side(paths.edges(), run);
        this.backward = side(paths.edges().reversed(), run);
        this.reversible = paths.edges().isReversible(run.graph().paths());
    }

    /** How many arrivals have had their edges read so far. */
    public long expandedStates() {
        return expandedStates;
    }

    @Override
    public void start(Batch row, long from, long to) {
        input = row;
        source = from;
        target = to;
        if (reported != null) {
            reported.release();
        }
        reported = target == NO_TARGET ? new VertexSet(idLimit, meter) : null;
        begin(paths.max() <= LOW_HOP_LIMIT);
        searching = !(paths.open() && closed());
    }

    @Override
    public boolean step(FoundPaths found) {
        for (int i = 0; i < VERTICES_PER_STEP && searching && !found.enough(); i++) {
            if (expanding == null) {
                takeNext(found);
            }
            if (expanding != null) {
                relax(expanding);
            }
        }
        return searching;
    }

    private Side side(EdgeChoice choice, Execution run) {
        return new Side(
                new Arrivals(costs, idLimit, meter),
                new WeighedEdges(choice, query.weight(), costs, run),
                choice.heading() == Heading.IN ? INCOMING_EFFORT : 1);
    }

    private void begin(boolean countHops) {
        hopsCount = countHops;
        forward.arrivals.clear();
        backward.arrivals.clear();
        costs.reset();
        boolean mayReturn = paths.min() > 0 && !paths.open() && (target == NO_TARGET || closed());
        forward.arrivals.start(source, mayReturn, countHops);
        if (target != NO_TARGET) {
            backward.arrivals.start(target, false, countHops);
        }
        expanding = null;
        forwardMeeting = paths.min() == 0 && closed() ? ROOT : NONE;
        backwardMeeting = ROOT;
    }

    private boolean closed() {
        return target == source;
    }

    private void takeNext(FoundPaths found) {
        Arrivals ahead = forward.arrivals;
        Arrivals behind = backward.arrivals;
        boolean both = target != NO_TARGET && query.fromBothEnds() && reversible && !closed();
        if (ahead.waiting() == 0 || (both && behind.waiting() == 0)) {
            finish(found);
            return;
        }
        long least = both ? costs.add(ahead.lowest(), behind.lowest()) : ahead.lowest();
        if (least > ceiling() || (forwardMeeting != NONE && least >= meetingCost())) {
            finish(found);
            return;
        }
        Side side = both && (long) behind.waiting() * backward.effort < (long) ahead.waiting() * forward.effort
                ? backward
                : forward;
        Arrivals arrivals = side.arrivals;
        if (arrivals.lowest() == Costs.OVERFLOW) {
            throw Costs.overflow();
        }
        expanded = arrivals.take();
        int hops = arrivals.hops(expanded);
        if (reported != null && hops >= paths.min() && reported.add(arrivals.vertex(expanded))) {
            report(arrivals.vertex(expanded), expanded, NONE, found);
        }
        if (hops < paths.max()) {
            expandedStates++;
            side.edges.start(arrivals.vertex(expanded));
            expanding = side;
        } else if (!hopsCount) {
            begin(true);
        }
    }

    private void relax(Side side) {
        WeighedEdges edges = side.edges;
        Arrivals arrivals = side.arrivals;
        int count = edges.fill(input);
        long[] neighbours = edges.expansion.neighbours().bits();
        long base = arrivals.cost(expanded);
        long ceiling = ceiling();
        int hops = arrivals.hops(expanded) + 1;
        for (int i = 0; i < count; i++) {
            int position = edges.position(i);
            long vertex = neighbours[position];
            long cost = costs.add(base, edges.weight(i));
            int arrival = cost > ceiling ? NONE : arrivals.offer(vertex, cost, hops);
            if (arrival != NONE) {
                meter.reachDepth(hops);
                arrivals.link(
                        arrival, expanded, edges.expansion.edgeId(position), edges.expansion.signedLabel(position));
                arrivals.enqueue(arrival, priority(vertex, cost));
                if (target != NO_TARGET && !meet(side, arrival, vertex)) {
                    begin(true);
                    return;
                }
            }
        }
        meter.holdFrontier(forward.arrivals.waiting() + (query.fromBothEnds() ? backward.arrivals.waiting() : 0L));
        if (edges.expansion.done()) {
            expanding = null;
        }
    }

    /** An estimate that is rounded down to an integer is still a lower bound, and as consistent as it was. */
    private long priority(long vertex, long cost) {
        WeightedQuery.Estimate estimate = query.estimate();
        return estimate == null || target == NO_TARGET
                ? cost
                : costs.add(cost, costs.atMost(estimate.between(vertex, target)));
    }

    /** Joins an arrival to those of the other side. Returns false if that shows that hops have to count. */
    private boolean meet(Side side, int arrival, long vertex) {
        Arrivals own = side.arrivals;
        Arrivals other = own == forward.arrivals ? backward.arrivals : forward.arrivals;
        for (int match = other.newestAt(vertex); match != NONE; match = other.olderThan(match)) {
            long cost = costs.add(own.cost(arrival), other.cost(match));
            if (own.hops(arrival) + other.hops(match) > paths.max()) {
                if (!hopsCount) {
                    return false;
                }
            } else if (cost <= ceiling() && (forwardMeeting == NONE || cost < meetingCost())) {
                forwardMeeting = own == forward.arrivals ? arrival : match;
                backwardMeeting = own == forward.arrivals ? match : arrival;
            }
        }
        return true;
    }

    private long meetingCost() {
        return costs.add(forward.arrivals.cost(forwardMeeting), backward.arrivals.cost(backwardMeeting));
    }

    private long ceiling() {
        Number maxCost = query.maxCost();
        return maxCost == null ? Costs.OVERFLOW : costs.atMost(maxCost);
    }

    private void finish(FoundPaths found) {
        searching = false;
        if (forwardMeeting != NONE) {
            report(target, forwardMeeting, backwardMeeting, found);
        }
        forward.arrivals.release();
        backward.arrivals.release();
    }

    private void report(long end, int ahead, int behind, FoundPaths found) {
        long cost = behind == NONE ? forward.arrivals.cost(ahead) : meetingCost();
        if (cost == Costs.OVERFLOW) {
            throw Costs.overflow();
        }
        int middle = forward.arrivals.hops(ahead);
        int length = middle + (behind == NONE ? 0 : backward.arrivals.hops(behind));
        meter.reachDepth(length);
        found.add(end, length);
        found.bind(costSlot, costs.decode(cost), 0);
        if (paths.traced()) {
            EdgeRef[] edges = new EdgeRef[length];
            forward.arrivals.trace(ahead, edges, middle - 1, -1);
            if (behind != NONE) {
                backward.arrivals.trace(behind, edges, middle, 1);
            }
            found.trace(edges);
        }
    }
}
