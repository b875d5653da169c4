package dev.pergola.query.path.weighted;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * A radix heap of numbers by cost (Ahuja, Mehlhorn, Orlin and Tarjan, 1990). An entry lies in the bucket of the highest
 * bit in which its cost differs from the floor, which no cost is below. Adding is quick unless it lowers the floor. An
 * entry that is added at the lowest cost comes next, which keeps A* on one path across a plateau. {@link Costs#reset} empties it.
 */
public final class CostQueue {
    /** What an entry takes, with room to grow. */
    public static final int BYTES_PER_ENTRY = 32;

    private static final int NONE = 0;

    private final Costs kind;

    /** By entry. The first is no entry: it holds the floor, which so turns into a float with the rest. */
    private final LongArrayList costs;

    private int[] items = IntArrays.EMPTY_ARRAY;
    private int[] next = IntArrays.EMPTY_ARRAY;
    private int firstFree;
    private int size;

    /** The first entry of each bucket. One that has any has its bit in {@link #occupied}. */
    private final int[] buckets = new int[Long.SIZE];

    private long occupied;
    private boolean filedAsFloats;

    public CostQueue(Costs kind) {
        this.kind = kind;
        this.costs = kind.column();
    }

    public int size() {
        return costs.isEmpty() ? 0 : size;
    }

    public boolean isEmpty() {
        return size() == 0;
    }

    public long firstCost() {
        return costs.getLong(cheapest());
    }

    public int first() {
        return items[cheapest()];
    }

    public void add(long cost, int item) {
        if (costs.isEmpty()) {
            costs.add(0);
            firstFree = NONE;
            size = 0;
            occupied = 0;
            Arrays.fill(buckets, NONE);
            filedAsFloats = kind.floats();
        }
        followKind();
        long floor = costs.getLong(0);
        if (cost < floor) {
            costs.set(0, cost);
            refileAll(-1L >>> Long.numberOfLeadingZeros(cost ^ floor));
        }
        int entry = firstFree;
        if (entry == NONE) {
            entry = costs.size();
            costs.add(cost);
            items = IntArrays.grow(items, entry + 1);
            next = IntArrays.grow(next, entry + 1);
        } else {
            firstFree = next[entry];
            costs.set(entry, cost);
        }
        items[entry] = item;
        size++;
        file(entry);
    }

    public int removeFirst() {
        int entry = cheapest();
        buckets[0] = next[entry];
        occupied &= next[entry] == NONE ? ~1L : ~0L;
        next[entry] = firstFree;
        firstFree = entry;
        size--;
        return items[entry];
    }

    private int cheapest() {
        followKind();
        if ((occupied & 1) == 0) {
            int bucket = Long.numberOfTrailingZeros(occupied);
            long[] keys = costs.elements();
            long least = Long.MAX_VALUE;
            for (int entry = buckets[bucket]; entry != NONE; entry = next[entry]) {
                least = Math.min(least, keys[entry]);
            }
            keys[0] = least;
            refile(bucket);
        }
        return buckets[0];
    }

    private void followKind() {
        if (filedAsFloats != kind.floats()) {
            filedAsFloats = kind.floats();
            refileAll(-1L);
        }
    }

    private void refileAll(long bucketBits) {
        for (long left = occupied & bucketBits; left != 0; left &= left - 1) {
            refile(Long.numberOfTrailingZeros(left));
        }
    }

    private void refile(int bucket) {
        int entry = buckets[bucket];
        buckets[bucket] = NONE;
        occupied &= ~(1L << bucket);
        while (entry != NONE) {
            int following = next[entry];
            file(entry);
            entry = following;
        }
    }

    private void file(int entry) {
        long[] keys = costs.elements();
        int bucket = Long.SIZE - Long.numberOfLeadingZeros(keys[entry] ^ keys[0]);
        next[entry] = buckets[bucket];
        buckets[bucket] = entry;
        occupied |= 1L << bucket;
    }
}
