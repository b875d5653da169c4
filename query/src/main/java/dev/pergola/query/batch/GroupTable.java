package dev.pergola.query.batch;

import dev.pergola.query.budget.Meter;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/** Numbers distinct keys from 0, in the order that they first appear. NULL is the same as NULL. */
public final class GroupTable {
    public static final int ABSENT = -1;

    /** Up to four buckets for each key, and half as many again while the table grows. */
    private static final int BUCKET_BYTES_PER_KEY = 40;

    private final RowStore keys;
    private final Meter meter;

    /** The hash in the high half and the group plus one in the low half; 0 if free. Probed in a line. */
    private long[] buckets = new long[16];

    private long[] hashes = LongArrays.EMPTY_ARRAY;
    private int[] found = IntArrays.EMPTY_ARRAY;
    private boolean full;

    /** {@code extraBytesPerGroup} is what the owner keeps for each group. */
    public GroupTable(int width, int extraBytesPerGroup, Meter meter) {
        this.keys = new RowStore(width, BUCKET_BYTES_PER_KEY + extraBytesPerGroup, meter);
        this.meter = meter;
    }

    public int size() {
        return keys.size();
    }

    /** Row i is the key of group i. */
    public RowStore keys() {
        return keys;
    }

    /**
     * The group of each of the first {@code count} rows, or {@link #ABSENT}; the caller's until the next call. It takes
     * each step for all rows at once, so that their waits for main memory overlap.
     */
    public int[] findAll(ValueVector[] key, int count) {
        long[] all = LongArrays.grow(hashes, count, 0);
        int[] groups = IntArrays.grow(found, count, 0);
        hashes = all;
        found = groups;
        Arrays.fill(all, 0, count, 0);
        for (ValueVector column : key) {
            Vectors.mixInto(all, column, count);
        }
        guess(all, count, groups);
        boolean right = true;
        for (int i = 0; i < key.length && right; i++) {
            right = Vectors.allSame(key[i], count, keys.columns()[i], groups);
        }
        for (int row = 0; !right && row < count; row++) {
            groups[row] = groupIn(buckets[probe(key, row, (int) all[row])]);
        }
        return groups;
    }

    public int findOrAdd(ValueVector[] key, int row) {
        return findOrAdd(key, row, false);
    }

    /** {@link #ABSENT} for every new key from the time that memory first runs short. */
    public int findOrAddUnlessFull(ValueVector[] key, int row) {
        return findOrAdd(key, row, true);
    }

    private int findOrAdd(ValueVector[] key, int row, boolean mayRefuse) {
        int hash = hash(key, row);
        int position = probe(key, row, hash);
        if (buckets[position] != 0) {
            return groupIn(buckets[position]);
        }
        if (mayRefuse && (full || keys.shouldSpill())) {
            full = true;
            return ABSENT;
        }
        keys.append(key, row, 1);
        buckets[position] = ((long) hash << 32) | keys.size();
        if (2 * keys.size() > buckets.length) {
            grow();
        }
        return keys.size() - 1;
    }

    /** Takes the first group with a row's hash to be its group. */
    private void guess(long[] all, int count, int[] groups) {
        long[] table = buckets;
        int mask = table.length - 1;
        for (int row = 0; row < count; row++) {
            int hash = (int) all[row];
            int position = hash & mask;
            while ((int) (table[position] >>> 32) != hash && table[position] != 0) {
                meter.work(1);
                position = (position + 1) & mask;
            }
            groups[row] = groupIn(table[position]);
        }
    }

    private int probe(ValueVector[] key, int row, int hash) {
        int mask = buckets.length - 1;
        int position = hash & mask;
        for (long bucket = buckets[position]; bucket != 0; bucket = buckets[position]) {
            if ((int) (bucket >>> 32) == hash && matches(key, row, groupIn(bucket))) {
                break;
            }
            meter.work(1);
            position = (position + 1) & mask;
        }
        return position;
    }

    private boolean matches(ValueVector[] key, int row, int group) {
        ValueVector[] stored = keys.columns();
        for (int i = 0; i < key.length; i++) {
            if (!Vectors.same(key[i], row, stored[i], group)) {
                return false;
            }
        }
        return true;
    }

    private void grow() {
        long[] grown = new long[2 * buckets.length];
        int mask = grown.length - 1;
        for (long bucket : buckets) {
            if (bucket != 0) {
                int position = (int) (bucket >>> 32) & mask;
                while (grown[position] != 0) {
                    position = (position + 1) & mask;
                }
                grown[position] = bucket;
                meter.work(1);
            }
        }
        buckets = grown;
    }

    private static int groupIn(long bucket) {
        return (int) bucket - 1;
    }

    private static int hash(ValueVector[] key, int row) {
        long hash = 0;
        for (ValueVector column : key) {
            hash = Vectors.mix(hash, Vectors.hash(column, row));
        }
        return (int) hash;
    }
}
