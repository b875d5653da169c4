package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An operator that turns each row into any number of rows, over as many calls as that takes. */
abstract class Multiplying implements Operator {
    private final Operator input;
    private final Batch output = new Batch();
    private Batch rows = Batch.EMPTY;
    private boolean busy;
    private int[] parents = IntArrays.EMPTY_ARRAY;
    private int size;
    private int capacity = Batch.FIRST_SIZE;

    Multiplying(Operator input) {
        this.input = input;
    }

    /** Starts on a batch of at least one row. */
    abstract void begin(Batch batch);

    /** The next rows from that batch. It calls {@link #finish} when no more will follow them. */
    abstract Batch produce();

    @Override
    public final @Nullable Batch next() {
        if (!busy) {
            Batch next = input.next();
            if (next == null || next.size() == 0) {
                return next;
            }
            rows = next;
            busy = true;
            begin(next);
        }
        size = 0;
        Batch produced = produce();
        capacity = Batch.sizeAfter(capacity);
        return produced;
    }

    final Batch rows() {
        return rows;
    }

    final void finish() {
        busy = false;
    }

    /** How many more rows fit in the output. */
    final int room() {
        return capacity - size;
    }

    /** Adds output rows that come from one input row. */
    final void repeat(int row, int count) {
        parents = IntArrays.grow(parents, size + count);
        Arrays.fill(parents, size, size + count, row);
        size += count;
    }

    /** The rows added by {@link #repeat}. */
    final Batch output() {
        return output(parents, size);
    }

    final Batch output(int[] parentRows, int count) {
        return output.reset(rows, parentRows, count);
    }
}
