package dev.pergola.query.batch;

import dev.pergola.query.budget.Meter;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.HashCommon;

/** Numbers distinct keys from 0, in the order that they first appear. NULL is the same as NULL. */
public final class GroupTable {
    public static final int ABSENT = -1;

    /** Up to four buckets for each key, and half as many again while the table grows. */
    private static final int BUCKET_BYTES_PER_KEY = 40;

    private final RowStore keys;
    private final Meter meter;

    /** The hash in the high half and the group plus one in the low half; 0 if free. Probed in a line. */
    private long[] buckets = new long[16];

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

    /** The group of a row's key, or {@link #ABSENT}. */
    public int find(ValueVector[] key, int row) {
        return groupIn(buckets[probe(key, row, hash(key, row))]);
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
            hash = HashCommon.mix(hash + Vectors.hash(column, row));
        }
        return (int) hash;
    }
}
