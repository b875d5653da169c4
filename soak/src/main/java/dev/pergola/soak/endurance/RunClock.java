package dev.pergola.soak.endurance;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** The time of a run. It stands still while holdings are measured, since that takes a full collection. Thread-safe. */
final class RunClock {
    /** {@link System#nanoTime} at the start of the run, had it never paused. */
    private long origin;

    RunClock(long startMs) {
        origin = System.nanoTime() - Duration.ofMillis(startMs).toNanos();
    }

    /** Waits for a pause to end. */
    synchronized long nanos() {
        return System.nanoTime() - origin;
    }

    double seconds() {
        return nanos() / 1e9;
    }

    synchronized <T> T paused(Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        origin += System.nanoTime() - start;
        return result;
    }

    void awaitNanos(long due) {
        for (long left = due - nanos(); left > 0; left = due - nanos()) {
            LockSupport.parkNanos(left);
        }
    }

    void awaitMs(long due) {
        awaitNanos(Duration.ofMillis(due).toNanos());
    }
}
