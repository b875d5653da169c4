package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gives out stored rows in batches. */
final class Replay implements Operator {
    private final Batch stored;
    private final int count;
    private final IntUnaryOperator order;
    private final Batch output = new Batch();
    private final int[] rows;
    private int position;

    /** Gives out {@code count} rows; {@code order} says which stored row comes at each position. */
    Replay(Batch stored, int count, IntUnaryOperator order) {
        this.stored = stored;
        this.count = count;
        this.order = order;
        this.rows = new int[Math.min(count, Batch.FULL_SIZE)];
    }

    @Override
    public @Nullable Batch next() {
        int size = Math.min(rows.length, count - position);
        for (int i = 0; i < size; i++) {
            rows[i] = order.applyAsInt(position++);
        }
        return size == 0 ? null : output.reset(stored, rows, size);
    }
}
