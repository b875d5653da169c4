package dev.pergola.query;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Counters;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.exec.Operator;
import dev.pergola.query.expr.Execution;
import dev.pergola.storage.span.LoadWatch;
import org.jspecify.annotations.Nullable;

/**
 * One run of a plan, made in slices. Serves one thread at a time, except for {@link #cancel}. Its snapshot or
 * transaction must be held until it is done or closed.
 */
public final class QueryRun implements AutoCloseable {
    private static final int WORK_PER_BATCH = 32;

    private final Meter meter;
    private final ResultRows result;
    private @Nullable Operator last;
    private Batch rows = Batch.EMPTY;
    private int copied;

    QueryRun(Operator last, int[] columnSlots, Execution run) {
        this.meter = run.meter();
        this.result = new ResultRows(columnSlots, run);
        this.last = last;
    }

    /**
     * Works until there is a batch of rows, the run is done, or about {@code nanos} have passed. The batch may be empty.
     * A failure is a {@code CodedException}, and closes the run.
     */
    public RowBatch advance(long nanos) {
        Operator source = last;
        if (source == null) {
            throw new IllegalStateException("the run is over");
        }
        boolean more = false;
        Runnable outerWatch = LoadWatch.swap(meter::checkClock);
        try {
            meter.beginSlice(nanos);
            more = work(source);
            return result.take();
        } finally {
            LoadWatch.swap(outerWatch);
            if (!more) {
                close();
            }
        }
    }

    /** Whether the last batch has been returned, or the run has failed or been closed. */
    public boolean done() {
        return last == null;
    }

    /** Stops the timeout's clock until the next {@link #advance}. */
    public void awaitConsumer() {
        meter.pause();
    }

    /** Makes the current or next {@link #advance} fail with {@code cancelled}. Safe on any thread. */
    public void cancel() {
        meter.cancel();
    }

    /** Counts rows that the caller holds until the statement ends against the run's memory limit. */
    public void countHeldRows(long bytes) {
        meter.countCallersMemory(bytes);
    }

    public Counters counters() {
        return meter.counters();
    }

    /** Frees the run's memory. May be called again. */
    @Override
    public void close() {
        last = null;
        rows = Batch.EMPTY;
        meter.close();
    }

    /** Returns false at the end of the rows. */
    private boolean work(Operator source) {
        do {
            if (copied == rows.size()) {
                Batch next = source.next();
                if (next == null) {
                    return false;
                }
                rows = next;
                copied = 0;
                meter.work(WORK_PER_BATCH);
            }
            if (copied < rows.size()) {
                copied += result.copy(rows, copied);
            }
        } while (!result.full() && !meter.sliceOver());
        return true;
    }
}
