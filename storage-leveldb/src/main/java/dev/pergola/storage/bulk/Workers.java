package dev.pergola.storage.bulk;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one import. The first failure on any of them stops the others at their next {@link #checkpoint}, as does
 * cancellation, or an interrupt of the thread that created this.
 */
public final class Workers implements AutoCloseable {
    private static final int MAX_THREADS = 4;

    private final BooleanSupplier cancelled;
    private final Thread owner = Thread.currentThread();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(count(), daemons("pergola-import"));

    private CompletableFuture<?> last = CompletableFuture.completedFuture(null);
    private CompletableFuture<?> all = last;

    public Workers(BooleanSupplier cancelled) {
        this.cancelled = cancelled;
    }

    /** How many threads share one kind of work. */
    public static int count() {
        return Math.max(2, Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors()));
    }

    public static ThreadFactory daemons(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    public static CodedException cancelled() {
        return new CodedException(ErrorCode.CANCELLED, "The import was cancelled. Nothing was imported.");
    }

    /** Throws if the import has failed or was cancelled. */
    public void checkpoint() {
        if (cancelled.getAsBoolean() || owner.isInterrupted()) {
            failure.compareAndSet(null, cancelled());
        }
        Throwable first = failure.get();
        if (first instanceof Error error) {
            throw error;
        } else if (first != null) {
            throw (RuntimeException) first;
        }
    }

    /** Runs a task once others are done. Only the owner starts tasks. */
    public void run(Runnable task, CompletableFuture<?>... after) {
        last = CompletableFuture.allOf(after).thenRunAsync(() -> attempt(task), threads);
        all = all.isDone() ? last : CompletableFuture.allOf(all, last);
    }

    /** The same for a task that something waits for. */
    public CompletableFuture<?> start(Runnable task, CompletableFuture<?>... after) {
        run(task, after);
        return last;
    }

    /** Waits for a task, and throws if the import has failed. */
    public void await(CompletableFuture<?> task) {
        awaitQuietly(task);
        checkpoint();
    }

    /** Waits for every task, and throws if the import has failed. */
    public void awaitAll() {
        await(all);
    }

    /** Stops the tasks, and returns once none is running. */
    @Override
    public void close() {
        failure.compareAndSet(null, cancelled());
        awaitQuietly(all);
        threads.shutdown();
    }

    private void awaitQuietly(CompletableFuture<?> task) {
        try {
            task.get();
        } catch (ExecutionException e) {
            failure.compareAndSet(null, new IllegalStateException(e));
        } catch (InterruptedException e) {
            failure.compareAndSet(null, cancelled());
            awaitQuietly(task);
            Thread.currentThread().interrupt();
        }
    }

    private void attempt(Runnable task) {
        try {
            checkpoint();
            task.run();
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        }
    }
}
