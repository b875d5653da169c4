package dev.pergola.actors;

import dev.pergola.actors.job.JobSteps;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Where an algorithm job's values go. */
abstract class Publisher {
    /** Other commits wait for a batch, so it stays short. */
    static final int MAX_BATCH = 2048;

    private static final long NANOS_BETWEEN_LOOKS = TimeUnit.MILLISECONDS.toNanos(50);

    /** A write that has been started. */
    record Started(CompletableFuture<Output> output, Runnable cancel) {}

    /** Where a batch ended, and how many of its vertices it wrote. */
    record Handled(int until, long written) {}

    /**
     * Writes a range of the collected vertices in one transaction, or at least its first vertex. Doing so again changes
     * nothing, and gives the same answer.
     */
    abstract Handled publish(int from, int until, JobSteps.Control control);

    /** Waits for a write to end, and starts it again for as long as the database is too busy for it. */
    static Output complete(Supplier<Started> write, JobSteps.Control control) {
        while (true) {
            try {
                control.checkCancelled();
                return await(write.get(), control);
            } catch (CodedException | CompletionException thrown) {
                CodedException failure = Failures.coded(thrown);
                if (failure.code() != ErrorCode.OVERLOADED) {
                    throw failure;
                }
                LockSupport.parkNanos(NANOS_BETWEEN_LOOKS);
            }
        }
    }

    private static Output await(Started write, JobSteps.Control control) {
        while (!write.output().isDone()) {
            if (control.isCancelled()) {
                write.cancel().run();
            }
            Waits.await(write.output(), NANOS_BETWEEN_LOOKS, write.cancel());
        }
        return write.output().join();
    }
}
