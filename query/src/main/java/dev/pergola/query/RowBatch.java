package dev.pergola.query;

import dev.pergola.storage.value.ValueVector;
import org.jspecify.annotations.Nullable;

/** Some rows of a result, by column. They belong to the receiver, and need no snapshot. */
public final class RowBatch {
    public static final RowBatch EMPTY = new RowBatch(new ValueVector[0], 0, 0);

    private final ValueVector[] columns;
    private final int size;
    private final long weight;

    /** Takes over the vectors, which must each hold at least {@code size} values. */
    public RowBatch(ValueVector[] columns, int size, long weight) {
        this.columns = columns;
        this.size = size;
        this.weight = weight;
    }

    public int size() {
        return size;
    }

    /** Roughly the bytes of heap that the rows hold, the properties of their elements included. */
    public long weight() {
        return weight;
    }

    /** A batch without rows may have no columns. */
    public ValueVector column(int position) {
        return columns[position];
    }

    public @Nullable Object get(int row, int column) {
        return columns[column].get(row);
    }
}
