package dev.pergola.actors;

import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.query.budget.Meter;
import dev.pergola.storage.error.CodedException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The timeout and cancellation of a statement that waits for the writer. Either withdraws a request that the writer has
 * not begun; one that it has begun is waited for, so that the caller hears what really happened.
 */
final class Patience {
    private final Meter meter;
    private volatile @Nullable Ticket awaited;

    Patience(Budget budget) {
        this.meter = new Meter(budget, MemoryPool.PROCESS);
    }

    /** Throws {@code timeout} or {@code cancelled}. The clock starts with the first call. */
    void check() {
        meter.beginSlice(0);
    }

    long nanosLeft() {
        return TimeUnit.MILLISECONDS.toNanos(meter.budget().timeoutMs())
                - meter.counters().elapsedNanos();
    }

    /** Returns null once the writer has granted the request, and throws if it failed or was withdrawn. */
    @Nullable
    Step waitFor(Ticket ticket) {
        if (!ticket.answer().isDone()) {
            awaited = ticket;
            try {
                check();
                return new Step.Waiting(ticket.answer(), nanosLeft());
            } catch (CodedException e) {
                if (!ticket.withdraw(e)) {
                    return new Step.Waiting(ticket.answer(), Step.Waiting.FOREVER);
                }
            }
        }
        ticket.throwIfFailed();
        return null;
    }

    /** Safe on any thread. */
    void cancel() {
        meter.cancel();
        Ticket ticket = awaited;
        if (ticket != null) {
            ticket.withdraw(Failures.cancelled());
        }
    }
}
