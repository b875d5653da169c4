package dev.pergola.query.path.weighted;

import dev.pergola.query.budget.Meter;
import dev.pergola.query.budget.SpareArrays;
import dev.pergola.query.path.Expansion;
import dev.pergola.storage.value.EdgeRef;
import java.util.Arrays;

/**
 * The ways in which a search from one end has arrived at vertices, and a queue of those that it has yet to go on from.
 * A vertex keeps its cheapest arrival or, where hops count, each that no other beats in both cost and hops.
 */
final class Arrivals {
    static final int NONE = 0;
    static final int ROOT = 1;

    private static final int BYTES_PER_ARRIVAL = 48;

    private final Meter meter;
    private final VertexIndex newest;
    private final CostQueue queue;
    private final Costs.Column costs;
    private long[] vertices = {};
    private long[] edgeIds = {};
    private int[] edgeLabels = {};
    private int[] parents = {};
    private int[] hops = {};

    /** The next older arrival at the same vertex. */
    private int[] rivals = {};

    private boolean[] closed = {};
    private boolean hopsCount;
    private int waiting;
    private int chargedEntries;

    Arrivals(Costs kind, long idLimit, Meter meter) {
        this.meter = meter;
        this.newest = new VertexIndex(idLimit, meter);
        this.queue = new CostQueue(kind);
        this.costs = kind.column();
    }

    /** To be called before the costs are reset. */
    void clear() {
        newest.clear(vertices, costs.size());
    }

    /** For when the search is over: leaves large arrays to whichever search comes next. */
    void release() {
        if (vertices.length >= SpareArrays.LEAST_LENGTH) {
            meter.release((long) BYTES_PER_ARRIVAL * vertices.length);
            newest.release();
            resize(0);
        }
    }

    /** If {@code mayReturn}, the root does not beat later arrivals at its vertex. */
    void start(long vertex, boolean mayReturn, boolean countHops) {
        hopsCount = countHops;
        waiting = 0;
        append(0);
        append(vertex);
        hops[ROOT] = 0;
        rivals[ROOT] = NONE;
        waiting = 1;
        if (!mayReturn) {
            newest.put(vertex, ROOT);
            meter.visitVertices(1);
        }
        enqueue(ROOT, 0);
    }

    /** Notes an arrival and returns it, to be linked and enqueued; or returns {@link #NONE} if it is beaten. */
    int offer(long vertex, long cost, int hopCount) {
        int first = newest.get(vertex);
        int arrival = NONE;
        for (int rival = first; rival != NONE; rival = rivals[rival]) {
            long known = costs.getLong(rival);
            if (known <= cost && (!hopsCount || hops[rival] <= hopCount)) {
                return NONE;
            } else if (!closed[rival] && known >= cost && (!hopsCount || hops[rival] >= hopCount)) {
                arrival = rival;
            }
        }
        if (arrival == NONE) {
            meter.visitVertices(first == NONE ? 1 : 0);
            arrival = append(vertex);
            rivals[arrival] = first;
            newest.put(vertex, arrival);
            waiting++;
        }
        costs.set(arrival, cost);
        hops[arrival] = hopCount;
        return arrival;
    }

    void link(int arrival, int parent, long edgeId, int signedLabel) {
        parents[arrival] = parent;
        edgeIds[arrival] = edgeId;
        edgeLabels[arrival] = signedLabel;
    }

    void enqueue(int arrival, long priority) {
        if (queue.size() == chargedEntries) {
            meter.reserve(CostQueue.BYTES_PER_ENTRY);
            chargedEntries++;
        }
        queue.add(priority, arrival);
    }

    /** How many arrivals are in the queue. */
    int waiting() {
        return waiting;
    }

    /** The lowest priority in the queue, which must not be empty. */
    long lowest() {
        while (closed[queue.first()]) {
            queue.removeFirst();
        }
        return queue.firstCost();
    }

    /** Takes the arrival that {@link #lowest} has just spoken of. */
    int take() {
        int arrival = queue.removeFirst();
        closed[arrival] = true;
        waiting--;
        return arrival;
    }

    int newestAt(long vertex) {
        return newest.get(vertex);
    }

    int olderThan(int arrival) {
        return rivals[arrival];
    }

    long vertex(int arrival) {
        return vertices[arrival];
    }

    long cost(int arrival) {
        return costs.getLong(arrival);
    }

    int hops(int arrival) {
        return hops[arrival];
    }

    /** Writes the edges from an arrival back to the root, at positions that are {@code stride} apart. */
    void trace(int last, EdgeRef[] into, int from, int stride) {
        int at = from;
        for (int arrival = last; arrival != ROOT; arrival = parents[arrival], at += stride) {
            into[at] = Expansion.edge(
                    edgeIds[arrival], edgeLabels[arrival], vertices[parents[arrival]], vertices[arrival]);
        }
    }

    private int append(long vertex) {
        int arrival = costs.size();
        if (arrival == vertices.length) {
            grow(Math.max(16, 2 * arrival));
        }
        costs.add(0);
        vertices[arrival] = vertex;
        closed[arrival] = false;
        return arrival;
    }

    private void grow(int capacity) {
        meter.holdRows(capacity / 2);
        meter.reserve((long) BYTES_PER_ARRIVAL * (capacity - vertices.length));
        resize(capacity);
    }

    private void resize(int capacity) {
        SpareArrays spares = meter.pool().spares();
        costs.resize(spares, capacity);
        vertices = spares.resize(vertices, capacity);
        edgeIds = spares.resize(edgeIds, capacity);
        edgeLabels = spares.resize(edgeLabels, capacity);
        parents = spares.resize(parents, capacity);
        hops = spares.resize(hops, capacity);
        rivals = spares.resize(rivals, capacity);
        closed = Arrays.copyOf(closed, capacity);
    }
}
