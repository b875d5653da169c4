package dev.pergola.actors.job;

import dev.pergola.operations.Progress;

/**
 * One kind of job's work. Calls come one at a time, on threads that may block. After a step has thrown, these steps are
 * closed, and a job that goes on gets new ones.
 */
public interface JobSteps extends AutoCloseable {
    /**
     * Works up to the next checkpoint, which is then journalled. After a kill the step is taken again from the same
     * checkpoint, so it must be idempotent; and what it wrote must be durable before it returns.
     */
    Checkpoint step(Checkpoint from, Control control);

    @Override
    void close();

    /** A step's line to its job. Thread-safe. */
    interface Control extends Progress {
        /** True once the job is cancelled or its database is closing. The step should then throw soon. */
        boolean isCancelled();

        /** Throws {@code cancelled} if {@link #isCancelled}. */
        void checkCancelled();
    }
}
