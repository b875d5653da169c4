package dev.pergola.query;

import dev.pergola.query.budget.Counters;
import dev.pergola.query.budget.Meter;

/**
 * One run of a plan, made in slices. Serves one thread at a time, except for {@link #cancel}. Its snapshot or
 * transaction must be held until it is done or closed.
 */
public final class QueryRun implements AutoCloseable {
    private final Meter meter;
    private boolean done;

    QueryRun(Meter meter) {
        this.meter = meter;
    }

    /**
     * Works until there is a batch of rows, the run is done, or about {@code nanos} have passed. The batch may be empty.
     * A failure is a {@code CodedException}, and closes the run.
     */
    @SuppressWarnings("DoNotCallSuggester")
    public RowBatch advance(long nanos) {
        throw new UnsupportedOperationException("the operators follow in the next commit");
    }

    /** Whether the last batch has been returned. */
    public boolean done() {
        return done;
    }

    /** Stops the timeout's clock until the next {@link #advance}. */
    public void awaitConsumer() {
        meter.pause();
    }

    /** Makes the current or next {@link #advance} fail with {@code cancelled}. Safe on any thread. */
    public void cancel() {
        meter.cancel();
    }

    public Counters counters() {
        return meter.counters();
    }

    /** Frees the run's memory. May be called again. */
    @Override
    public void close() {
        done = true;
        meter.close();
    }
}
