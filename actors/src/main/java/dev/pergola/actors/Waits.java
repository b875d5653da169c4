package dev.pergola.actors;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waiting for a future to end, however it ends. */
final class Waits {
    private Waits() {}

    /**
     * Returns when the future is done or the time is up. An interrupt runs {@code cancel}, which must make the future
     * end soon; the wait then goes on, and the interrupt is set again afterwards.
     */
    static void await(CompletableFuture<?> future, long nanos, Runnable cancel) {
        boolean interrupted = false;
        while (!future.isDone()) {
            try {
                future.get(nanos, TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                interrupted = true;
                cancel.run();
            } catch (ExecutionException | TimeoutException e) {
                break;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The action reports its own failures.
    static void then(CompletableFuture<?> future, Runnable action) {
        future.whenComplete((value, error) -> action.run());
    }
}
