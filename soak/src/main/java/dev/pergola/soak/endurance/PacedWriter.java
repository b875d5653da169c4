package dev.pergola.soak.endurance;

import dev.pergola.Pergola;
import dev.pergola.soak.journey.Change;
import dev.pergola.soak.journey.Progress;
import dev.pergola.soak.journey.Updates;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.HdrHistogram.Recorder;

/**
 * Commits a journey's changes when they are due, from the first that is not stored. It skips none, and times each from
 * when it was due, so a stall counts against every change that it held up.
 */
final class PacedWriter {
    private final Pergola database;
    private final Progress progress;
    private final Updates updates;
    private final RunClock clock;
    private final Recorder lateness = new Recorder(Latencies.DIGITS);
    private final Lock turn = new ReentrantLock(true);

    /** The clock's time less the journey's. */
    private final long offset;

    private volatile long acknowledged;
    private volatile long nextDue = Long.MAX_VALUE;

    PacedWriter(Pergola database, Progress progress, Updates updates, RunClock clock) {
        this.database = database;
        this.progress = progress;
        this.updates = updates;
        this.clock = clock;
        long stored = progress.last(database);
        this.acknowledged = stored;
        this.offset =
                clock.nanos() - (stored == 0 ? 0 : updates.change(stored).due().toNanos());
    }

    /** Never returns. */
    void run(LongConsumer onAcknowledged) {
        for (long number = acknowledged + 1; ; number++) {
            Change change = updates.change(number);
            long due = offset + change.due().toNanos();
            nextDue = due;
            clock.awaitNanos(due);
            turn.lock();
            try {
                progress.commit(database, change);
                lateness.recordValue(clock.nanos() - due);
            } finally {
                turn.unlock();
            }
            acknowledged = number;
            onAcknowledged.accept(number);
        }
    }

    long acknowledged() {
        return acknowledged;
    }

    double behindSeconds() {
        return Math.max(0, clock.nanos() - nextDue) / 1e9;
    }

    /** Since the last call. */
    Latencies takeLatencies() {
        return new Latencies(lateness.getIntervalHistogram());
    }

    <T> T betweenChanges(Supplier<T> work) {
        turn.lock();
        try {
            return work.get();
        } finally {
            turn.unlock();
        }
    }
}
