package dev.pergola.actors;

import dev.pergola.query.QueryRun;
import dev.pergola.query.RowBatch;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.query.budget.Meter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers a run's rows until they are delivered. Those held beyond the first batch are charged to the budget. */
final class RowBuffer implements AutoCloseable {
    /** Enough to make a round trip to an actor cheap for each row. */
    private static final int ROWS_PER_OUTPUT = 2048;

    private final Delivery delivery;
    private final Budget budget;
    private List<RowBatch> batches = List.of();
    private long rows;
    private @Nullable Meter held;

    RowBuffer(Delivery delivery, Budget budget) {
        this.delivery = delivery;
        this.budget = budget;
    }

    /** Advances the run until it is done, about {@code nanos} have passed, or there are enough rows to stream. */
    void fill(QueryRun run, long nanos) {
        RowBatch batch = run.advance(nanos);
        add(batch, run);
        // The clock is read only now, to spare the statement that is done at once.
        long start = run.done() ? 0 : System.nanoTime();
        while (!run.done() && batch.size() > 0 && (delivery != Delivery.STREAM || rows < ROWS_PER_OUTPUT)) {
            long left = nanos - (System.nanoTime() - start);
            if (left <= 0) {
                return;
            }
            batch = run.advance(left);
            add(batch, run);
        }
    }

    boolean hasRowsToStream() {
        return delivery == Delivery.STREAM && rows > 0;
    }

    List<RowBatch> take() {
        List<RowBatch> taken = batches;
        close();
        return taken;
    }

    /** Empties the buffer, which may then be used again. */
    @Override
    public void close() {
        batches = List.of();
        rows = 0;
        if (held != null) {
            held.close();
        }
    }

    private void add(RowBatch batch, QueryRun run) {
        if (batch.size() == 0 || delivery == Delivery.DROP) {
            return;
        }
        rows += batch.size();
        if (batches.isEmpty()) {
            batches = List.of(batch);
            return;
        }
        if (delivery == Delivery.HOLD) {
            if (held == null) {
                held = new Meter(budget, MemoryPool.PROCESS);
            }
            long weight = batch.weight();
            run.countHeldRows(weight);
            held.reserve(weight);
        }
        if (batches.size() == 1) {
            batches = new ArrayList<>(batches);
        }
        batches.add(batch);
    }
}
