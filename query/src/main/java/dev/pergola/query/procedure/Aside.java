package dev.pergola.query.procedure;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.span.LoadWatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Long work on a thread of its own, so that it can be plain code while its query still yields after each slice. The
 * work calls {@link #check} often.
 */
final class Aside<T> {
    private static final long WAIT_NANOS = 2_000_000;

    private static final Executor THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "pergola-algorithm");
        thread.setDaemon(true);
        return thread;
    });

    private final boolean inTurns;
    private volatile boolean mustHalt;

    // Guarded by this.
    private boolean started;
    private boolean running;
    private boolean stopped;
    private @Nullable T result;
    private @Nullable Throwable failure;

    /** @param inTurns whether the work, on one thread, may go on only while its query waits for it */
    Aside(boolean inTurns) {
        this.inTurns = inTurns;
    }

    synchronized void start(Supplier<T> work) {
        THREADS.execute(() -> run(work));
        started = true;
        running = true;
    }

    /** Gives the result or throws the failure, if the work ends within a slice. */
    synchronized @Nullable T awaitBriefly() {
        mustHalt = false;
        notifyAll();
        if (result == null && failure == null) {
            await(WAIT_NANOS);
        }
        if (inTurns && result == null) {
            mustHalt = true;
            awaitRest();
        }
        if (failure instanceof Error error) {
            throw error;
        } else if (failure != null) {
            throw (RuntimeException) failure;
        }
        return result;
    }

    /** Returns once the work has ended. */
    synchronized void stop() {
        stopped = true;
        mustHalt = true;
        notifyAll();
        while (result == null && failure == null && started) {
            await(WAIT_NANOS);
        }
    }

    void check() {
        if (mustHalt) {
            halt();
        }
    }

    private synchronized void halt() {
        running = false;
        notifyAll();
        while (mustHalt && !stopped) {
            await(Long.MAX_VALUE);
        }
        running = true;
        if (stopped) {
            throw new CodedException(ErrorCode.CANCELLED, "The query was cancelled.");
        }
    }

    private void run(Supplier<T> work) {
        LoadWatch.swap(this::check);
        try {
            end(work.get(), null);
        } catch (RuntimeException | Error thrown) {
            end(null, thrown);
        } finally {
            LoadWatch.swap(null);
        }
    }

    private synchronized void end(@Nullable T value, @Nullable Throwable thrown) {
        result = value;
        failure = thrown;
        running = false;
        notifyAll();
    }

    private void awaitRest() {
        while (running) {
            await(WAIT_NANOS);
        }
    }

    /** May return early. An interrupt is kept for the caller. */
    private void await(long nanos) {
        boolean interrupted = Thread.interrupted();
        try {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
