package dev.pergola.http.client;

import dev.pergola.PergolaException;
import dev.pergola.actors.Background;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a call is about to give, for a caller that blocks or one that does not. */
record Pending<T>(CompletableFuture<T> outcome, Call call) {
    /** An interrupt cancels the call, and stays set. */
    T await() {
        try {
            try {
                return outcome.get();
            } catch (InterruptedException e) {
                call.cancel();
                Thread.currentThread().interrupt();
                return outcome.join();
            }
        } catch (ExecutionException | CompletionException e) {
            // Made anew, so that its stack trace is the caller's.
            PergolaException failure = (PergolaException) causeOf(e);
            throw new PergolaException(failure.errorCode(), String.valueOf(failure.getMessage()), failure.retryable());
        }
    }

    /** Cancelling the stage's future cancels the call. Dependent stages may block. */
    @SuppressWarnings("FutureReturnValueIgnored") // Every path completes the result.
    CompletionStage<T> later() {
        CompletableFuture<T> result = new CompletableFuture<>();
        outcome.whenCompleteAsync((value, failure) -> settle(result, value, failure), Background.UNBOUNDED);
        result.whenComplete((value, failure) -> {
            if (!outcome.isDone()) {
                call.cancel();
            }
        });
        return result;
    }

    /** Completes the one as the other does, with any failure translated. */
    @SuppressWarnings("FutureReturnValueIgnored") // Every path completes the result.
    static <T> void forward(
            CompletableFuture<T> from, CompletableFuture<T> to, Function<Throwable, PergolaException> translate) {
        from.whenComplete((value, failure) -> settle(to, value, failure == null ? null : translate.apply(failure)));
    }

    static <T> void settle(CompletableFuture<T> future, T value, @Nullable Throwable failure) {
        if (failure == null) {
            future.complete(value);
        } else {
            future.completeExceptionally(causeOf(failure));
        }
    }

    static Throwable causeOf(Throwable thrown) {
        boolean wrapped = thrown instanceof CompletionException || thrown instanceof ExecutionException;
        return wrapped && thrown.getCause() != null ? causeOf(thrown.getCause()) : thrown;
    }
}
