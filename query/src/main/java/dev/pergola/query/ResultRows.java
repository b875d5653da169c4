package dev.pergola.query;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Elements;
import dev.pergola.query.expr.Execution;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import org.jspecify.annotations.Nullable;

/** Copies the last operator's rows into batches that the receiver owns, and charges them to the budget. */
final class ResultRows {
    private static final int FULL_BYTES = 1 << 20;

    /** Rows with elements are copied a few at a time, since each may be large and slow to read. */
    private static final int RESOLVED_ROWS = 16;

    private final int[] slots;
    private final Meter meter;
    private final Elements elements;
    private ValueVector @Nullable [] columns;
    private int size;
    private long bytes;

    ResultRows(int[] slots, Execution run) {
        this.slots = slots;
        this.meter = run.meter();
        this.elements = new Elements(run);
    }

    boolean full() {
        return size >= Batch.FULL_SIZE || bytes >= FULL_BYTES;
    }

    /** Copies some of the rows from a position on, and returns how many. */
    int copy(Batch rows, int from) {
        int count = rows.size() - from;
        if (slots.length == 0) {
            return count;
        }
        for (int slot : slots) {
            count = isPlain(rows.column(slot)) ? count : Math.min(count, RESOLVED_ROWS);
        }
        if (columns == null) {
            columns = Vectors.create(slots.length);
        }
        long added = -elements.bytes();
        for (int i = 0; i < slots.length; i++) {
            ValueVector source = rows.column(slots[i]);
            if (isPlain(source)) {
                Vectors.appendRange(source, from, count, columns[i]);
            } else {
                for (int row = from; row < from + count; row++) {
                    columns[i].append(elements.resolve(source.get(row)));
                }
            }
        }
        added += elements.bytes() + (long) Long.BYTES * count * slots.length;
        meter.returnRows(count, added);
        bytes += added;
        size += count;
        return count;
    }

    RowBatch take() {
        RowBatch batch = columns == null ? RowBatch.EMPTY : new RowBatch(columns, size, bytes);
        elements.handOver();
        columns = null;
        size = 0;
        bytes = 0;
        return batch;
    }

    private static boolean isPlain(ValueVector column) {
        return column.layout() != Layout.OBJECTS && column.layout() != Layout.VERTICES;
    }
}
