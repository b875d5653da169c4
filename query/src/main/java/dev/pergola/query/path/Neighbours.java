package dev.pergola.query.path;

import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.storage.access.AdjacencyCursor;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * The neighbours of one vertex after another, along the edges of a choice. Single questions are answered by binary
 * search in the store. Once a vertex has had enough of them, its neighbours are copied into one sorted list, with a
 * small filter of bits that turns most other vertices away without a search.
 */
public final class Neighbours {
    /** A search in the store costs about as much as copying this many edges. */
    private static final int EDGES_PER_SEARCH = 8;

    private static final int FILTER_BITS_PER_EDGE = 32;

    private final IntList labels;
    private final AdjacencyCursor[] cursors;
    private final Degrees degrees;
    private final Meter meter;

    private long vertex;
    private long degree;
    private long searches;
    private boolean listed;
    private long[] ends = LongArrays.EMPTY_ARRAY;
    private int size;
    private long[] filter = new long[1];
    private int filterMask;

    public Neighbours(EdgeChoice edges, Execution run) {
        this.labels = edges.labels();
        this.cursors = edges.heading().directions().stream()
                .map(run.graph()::adjacency)
                .toArray(AdjacencyCursor[]::new);
        this.degrees = new Degrees(edges, run);
        this.meter = run.meter();
    }

    public void moveTo(long next) {
        if (next != vertex) {
            vertex = next;
            degree = -1;
            searches = 0;
            listed = false;
        }
    }

    public long degree() {
        if (degree < 0) {
            degree = degrees.of(vertex);
        }
        return degree;
    }

    /** The far end of each edge, in the first {@link #degree} places. Valid until the next search or move. */
    public long[] list() {
        if (!listed) {
            copy();
            listed = true;
            filterMask = -1;
        }
        return ends;
    }

    /** The number of edges that lead to another vertex. */
    public long edgesTo(long other) {
        if (!listed && (++searches < 3 || searches * EDGES_PER_SEARCH < degree())) {
            return search(other);
        } else if (!listed || filterMask < 0) {
            list();
            buildFilter();
        }
        int bit = hash(other);
        if ((filter[(bit >>> 6) & filterMask] & 1L << bit) == 0) {
            return 0;
        }
        return (long) firstAbove(other) - firstAbove(other - 1);
    }

    private long search(long other) {
        long found = 0;
        for (int side = 0; side < (other == vertex ? 1 : cursors.length); side++) {
            for (int i = 0; i < labels.size(); i++) {
                meter.work(Expansion.WORK_PER_OPEN);
                cursors[side].open(vertex, labels.getInt(i), other);
                for (int length = cursors[side].nextRun(); length > 0; length = cursors[side].nextRun()) {
                    found += length;
                }
            }
        }
        meter.expandEdges(found, found);
        return found;
    }

    private void copy() {
        size = 0;
        for (int side = 0; side < cursors.length; side++) {
            AdjacencyCursor cursor = cursors[side];
            int first = size;
            for (int i = 0; i < labels.size(); i++) {
                meter.work(Expansion.WORK_PER_OPEN);
                cursor.open(vertex, labels.getInt(i));
                for (int length = cursor.nextRun(); length > 0; length = cursor.nextRun()) {
                    meter.expandEdges(length, (long) size + length);
                    meter.holdRows((long) size + length);
                    ends = grown(ends, size + length);
                    cursor.copyNeighbours(0, length, ends, size);
                    size += length;
                }
            }
            if (side > 0) {
                dropLoops(first);
            }
        }
        degree = size;
    }

    /** A self-loop is among the incoming edges too, but has been met among the outgoing ones. */
    private void dropLoops(int from) {
        int kept = from;
        for (int i = from; i < size; i++) {
            ends[kept] = ends[i];
            kept += ends[i] == vertex ? 0 : 1;
        }
        size = kept;
    }

    private void buildFilter() {
        Arrays.sort(ends, 0, size);
        meter.work(size);
        int words = HashCommon.nextPowerOfTwo(1 + size / (Long.SIZE / FILTER_BITS_PER_EDGE));
        filter = grown(filter, words);
        filterMask = words - 1;
        Arrays.fill(filter, 0, words, 0);
        for (int i = 0; i < size; i++) {
            int bit = hash(ends[i]);
            filter[(bit >>> 6) & filterMask] |= 1L << bit;
        }
    }

    private int firstAbove(long value) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ends[middle] <= value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private long[] grown(long[] array, int length) {
        if (length <= array.length) {
            return array;
        }
        int capacity = Math.max(length, 2 * array.length);
        meter.reserve((long) Long.BYTES * (capacity - array.length));
        return Arrays.copyOf(array, capacity);
    }

    private static int hash(long vertex) {
        return (int) ((vertex * 0x9E3779B97F4A7C15L) >>> 32);
    }
}
