package dev.pergola.query;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Binding and planning recurse through a statement's tree, and the deepest trees need more than a thread's usual stack. */
final class DeepStack {
    /** Address space only: a page is used when the stack gets that far. */
    private static final long STACK_BYTES = 256L << 20;

    private DeepStack() {}

    /** Does the work on a thread of its own, and waits for it. */
    static <T> T call(Supplier<T> work) {
        Executor deep = task -> new Thread(null, task, "pergola-deep-statement", STACK_BYTES).start();
        try {
            return CompletableFuture.supplyAsync(work, deep).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
