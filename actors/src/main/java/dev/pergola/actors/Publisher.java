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
    private static final long NANOS_BETWEEN_LOOKS = TimeUnit.MILLISECONDS.toNanos(50);

    /** A write that has been started. */
    record Started(CompletableFuture<Output> output, Runnable cancel) {}

    /**
     * Writes a range of the collected vertices in one transaction, and returns how many of them it wrote. Doing so again
     * changes nothing.
     */
    abstract long publish(int from, int until, JobSteps.Control control);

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
