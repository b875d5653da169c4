package dev.pergola.query.batch;

import dev.pergola.query.budget.Meter;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.Values;

/** Rows that outlive their batch, charged to the query's memory. */
public final class RowStore {
    /** A value's place in a vector that doubles as it grows. */
    private static final int BYTES_PER_VALUE = 20;

    private final ValueVector[] columns;
    private final int bytesPerRow;
    private final Meter meter;
    private int size;
    private long reserved;

    /** {@code extraBytesPerRow} is what the owner keeps for each row beside its values. */
    public RowStore(int width, int extraBytesPerRow, Meter meter) {
        this.columns = Vectors.create(width);
        this.bytesPerRow = extraBytesPerRow + BYTES_PER_VALUE * width;
        this.meter = meter;
    }

    public int size() {
        return size;
    }

    public ValueVector[] columns() {
        return columns;
    }

    public void append(ValueVector[] source, int from, int count) {
        meter.holdRows((long) size + count);
        long bytes = (long) bytesPerRow * count;
        for (ValueVector column : source) {
            for (int row = from; column.layout() == Layout.OBJECTS && row < from + count; row++) {
                bytes += Values.weigh(column.get(row));
            }
        }
        meter.reserve(bytes);
        meter.work(1 + bytes / 64);
        reserved += bytes;
        for (int i = 0; i < columns.length; i++) {
            Vectors.appendRange(source[i], from, count, columns[i]);
        }
        size += count;
    }

    /** All rows, with column i in {@code slots[i]}. */
    public Batch asBatch(int[] slots) {
        return Batch.of(slots, columns, size);
    }

    /** Whether it is time to put further rows on disk. */
    public boolean shouldSpill() {
        return meter.shouldSpill(reserved);
    }

    /** Gives the memory back. The store is not to be used again. */
    public void release() {
        meter.release(reserved);
        reserved = 0;
    }
}
