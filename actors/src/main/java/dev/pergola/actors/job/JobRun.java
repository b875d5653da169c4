package dev.pergola.actors.job;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A job while it runs in this process, as those who wait for it see it. Thread-safe.
 *
 * @param <P> how far the job has come, and in the end what it did
 */
public final class JobRun<P> {
    private final CompletableFuture<P> result = new CompletableFuture<>();
    private volatile @Nullable P progress;
    private volatile @Nullable Throwable failure;
    private volatile boolean finished;

    JobRun() {}

    /** Null before the first step. */
    public @Nullable P progress() {
        return progress;
    }

    /** Completes once the job's actor has stopped. */
    public CompletionStage<P> result() {
        return result;
    }

    void reached(P newest) {
        progress = newest;
    }

    void finished() {
        finished = true;
    }

    void failed(Throwable cause) {
        failure = cause;
    }

    /** For when the actor is gone. The reason is given if the job had neither finished nor failed. */
    void settle(Throwable reason) {
        Throwable cause = failure;
        if (finished) {
            result.complete(progress);
        } else {
            result.completeExceptionally(cause == null ? reason : cause);
        }
    }
}
