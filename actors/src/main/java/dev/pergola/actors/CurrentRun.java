package dev.pergola.actors;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds a task's run from its first slice on, so that another thread can cancel it at any moment. */
final class CurrentRun implements AutoCloseable {
    private volatile @Nullable TaskRun run;
    private volatile boolean cancelled;

    boolean begun() {
        return run != null;
    }

    /** Begins the run if there is none. */
    Step advance(long nanos, Supplier<TaskRun> begin) {
        TaskRun running = run;
        if (running == null) {
            running = begin.get();
            run = running;
        }
        if (cancelled) {
            throw Failures.cancelled();
        }
        return running.advance(nanos);
    }

    /** Also cancels any later run. */
    void cancel() {
        cancelled = true;
        TaskRun running = run;
        if (running != null) {
            running.cancel();
        }
    }

    /** Makes room for another run. */
    @Override
    public void close() {
        TaskRun running = run;
        if (running != null) {
            run = null;
            running.close();
        }
    }
}
