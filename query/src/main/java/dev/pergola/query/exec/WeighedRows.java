package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.IntArrays;

/** Makes batches of rows with their weights in a slot: of all rows, or of those whose weight is not 0. */
final class WeighedRows {
    private final int slot;
    private final int keptIfZero;
    private final Batch output = new Batch();
    private final ValueVector column = new ValueVector();
    private int[] kept = IntArrays.EMPTY_ARRAY;

    WeighedRows(Slot weight, boolean keepsAll) {
        this.keptIfZero = keepsAll ? 1 : 0;
        this.slot = weight.index();
    }

    Batch of(Batch rows, long[] weights) {
        int size = rows.size();
        kept = IntArrays.grow(kept, size, 0);
        column.clear();
        long[] bits = column.extend(Layout.INTEGERS, size);
        int count = 0;
        for (int row = 0; row < size; row++) {
            kept[count] = row;
            bits[count] = weights[row];
            count += weights[row] == 0 ? keptIfZero : 1;
        }
        output.reset(rows, count == size ? null : kept, count).put(slot, column);
        return output;
    }
}
