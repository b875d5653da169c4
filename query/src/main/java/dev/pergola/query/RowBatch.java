package dev.pergola.query;

import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import org.jspecify.annotations.Nullable;

/** Some rows of a result, by column. They belong to the receiver, and need no snapshot. */
public final class RowBatch {
    public static final RowBatch EMPTY = new RowBatch(new ValueVector[0], 0);

    private final ValueVector[] columns;
    private final int size;

    /** Takes over the vectors, which must each hold at least {@code size} values. */
    public RowBatch(ValueVector[] columns, int size) {
        this.columns = columns;
        this.size = size;
    }

    public int size() {
        return size;
    }

    /** A batch without rows may have no columns. */
    public ValueVector column(int position) {
        return columns[position];
    }

    /** Roughly the bytes of heap that the rows hold. */
    public long weight() {
        long weight = 64L * columns.length;
        for (ValueVector column : columns) {
            weight += (long) Long.BYTES * size;
            for (int row = 0; row < size && column.layout() == ValueVector.Layout.OBJECTS; row++) {
                weight += Values.weigh(column.get(row));
            }
        }
        return weight;
    }

    public @Nullable Object get(int row, int column) {
        return columns[column].get(row);
    }
}
