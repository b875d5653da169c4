package dev.pergola.query.exec;

import dev.pergola.query.budget.Meter;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers a number other than 0 for each of some vertices: in a hash table at first, and in an array by ID once that
 * is no longer much larger. When the query's memory runs short it forgets, which costs only time.
 */
final class VertexCounts {
    private static final int BYTES_PER_ENTRY = 48;
    private static final int IDS_PER_ENTRY = 64;

    /** It grows only while the query holds less than this part of its budget. */
    private static final int BUDGET_SHARE = 4;

    private final long idLimit;
    private final Meter meter;
    private Long2LongOpenHashMap table = new Long2LongOpenHashMap();
    private long @Nullable [] byId;
    private long reserved;

    VertexCounts(long idLimit, Meter meter) {
        this.idLimit = idLimit;
        this.meter = meter;
    }

    /** 0 if it has none for the vertex. */
    long get(long vertex) {
        return byId != null ? byId[(int) vertex] : table.get(vertex);
    }

    void put(long vertex, long number) {
        if (byId != null) {
            byId[(int) vertex] = number;
        } else {
            table.put(vertex, number);
        }
    }

    /** Comes between batches, and may forget all. */
    void settle() {
        if (byId != null) {
            return;
        }
        long room = meter.memoryLimit() / BUDGET_SHARE - meter.memory() + reserved;
        long needed = (long) BYTES_PER_ENTRY * table.size();
        if (table.size() > idLimit / IDS_PER_ENTRY && Long.BYTES * idLimit < Math.min(room, Integer.MAX_VALUE)) {
            hold(Long.BYTES * idLimit);
            long[] numbers = new long[(int) idLimit];
            table.long2LongEntrySet().fastForEach(entry -> numbers[(int) entry.getLongKey()] = entry.getLongValue());
            byId = numbers;
            table = new Long2LongOpenHashMap();
        } else if (needed > room) {
            hold(0);
            table = new Long2LongOpenHashMap();
        } else {
            hold(needed);
        }
    }

    private void hold(long bytes) {
        meter.reserve(bytes - reserved);
        reserved = bytes;
    }
}
