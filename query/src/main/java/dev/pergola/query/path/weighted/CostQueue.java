package dev.pergola.query.path.weighted;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * A binary heap of numbers by cost. Among equal costs the highest number comes first: that is the newest, which keeps
 * A* on one path across a plateau. {@link Costs#reset} empties it.
 */
public final class CostQueue {
    /** What an entry takes, with room to grow. */
    public static final int BYTES_PER_ENTRY = 24;

    private final LongArrayList costs;
    private int[] items = IntArrays.EMPTY_ARRAY;

    public CostQueue(Costs kind) {
        this.costs = kind.column();
    }

    public int size() {
        return costs.size();
    }

    public boolean isEmpty() {
        return costs.isEmpty();
    }

    public long firstCost() {
        return costs.getLong(0);
    }

    public int first() {
        return items[0];
    }

    public void add(long cost, int item) {
        int hole = costs.size();
        costs.add(cost);
        items = IntArrays.grow(items, hole + 1);
        rise(hole, cost, item);
    }

    /** Moves the hole down to a leaf before it places the last entry, which saves a comparison on each level. */
    public int removeFirst() {
        int[] heap = items;
        long[] keys = costs.elements();
        int first = heap[0];
        int size = costs.size() - 1;
        long last = costs.removeLong(size);
        if (size > 0) {
            int hole = 0;
            for (int child = 1; child < size; child = 2 * hole + 1) {
                // The entry past the end is still there, and harmless to compare with.
                long difference = keys[child + 1] - keys[child];
                difference = difference != 0 ? difference : (long) heap[child] - heap[child + 1];
                child = Math.min(size - 1, child + (int) (difference >>> 63));
                keys[hole] = keys[child];
                heap[hole] = heap[child];
                hole = child;
            }
            rise(hole, last, heap[size]);
        }
        return first;
    }

    private void rise(int from, long cost, int item) {
        int[] heap = items;
        long[] keys = costs.elements();
        int hole = from;
        while (hole > 0) {
            int parent = (hole - 1) >>> 1;
            if (keys[parent] < cost || (keys[parent] == cost && heap[parent] >= item)) {
                break;
            }
            keys[hole] = keys[parent];
            heap[hole] = heap[parent];
            hole = parent;
        }
        keys[hole] = cost;
        heap[hole] = item;
    }
}
