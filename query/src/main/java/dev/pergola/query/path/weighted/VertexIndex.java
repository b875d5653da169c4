package dev.pergola.query.path.weighted;

import dev.pergola.query.budget.Meter;
import dev.pergola.query.budget.SpareArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/** A number for each vertex, 0 at first. It is a hash table until an array over all IDs is not much larger. */
final class VertexIndex {
    private static final int IDS_PER_ENTRY = 128;

    private final long idLimit;
    private final Meter meter;
    private Long2IntOpenHashMap table = new Long2IntOpenHashMap();
    private int[] array = {};

    VertexIndex(long idLimit, Meter meter) {
        this.idLimit = idLimit;
        this.meter = meter;
    }

    int get(long vertex) {
        return array.length > 0 ? array[(int) vertex] : table.get(vertex);
    }

    /** The caller charges the memory of the table's entries. */
    void put(long vertex, int number) {
        if (array.length > 0) {
            array[(int) vertex] = number;
            return;
        }
        table.put(vertex, number);
        if (table.size() > idLimit / IDS_PER_ENTRY && idLimit < Integer.MAX_VALUE / 2) {
            long length = SpareArrays.roundUp(idLimit);
            meter.reserve(Integer.BYTES * length);
            array = meter.pool().spares().resize(array, (int) length);
            table.long2IntEntrySet().fastForEach(entry -> array[(int) entry.getLongKey()] = entry.getIntValue());
            table = new Long2IntOpenHashMap();
        }
    }

    /** Forgets everything, and gives up its memory. */
    void release() {
        meter.release((long) Integer.BYTES * array.length);
        array = meter.pool().spares().resize(array, 0);
        table = new Long2IntOpenHashMap();
    }

    /** Forgets everything, given all the vertices that have a number. */
    void clear(long[] vertices, int count) {
        if (!table.isEmpty()) {
            table = new Long2IntOpenHashMap();
        }
        for (int i = 0; array.length > 0 && i < count; i++) {
            array[(int) vertices[i]] = 0;
        }
    }
}
