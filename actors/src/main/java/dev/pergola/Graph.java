package dev.pergola;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One graph of a database, with typed calls. Thread-safe, and needs no closing. Each call is a transaction of its own:
 * a read sees the newest commit, and a write is durable when it returns.
 */
public interface Graph extends GraphReads, GraphWrites {
    /** Code that runs in a transaction, and has a result. */
    @FunctionalInterface
    interface Body<T extends @Nullable Object> extends Consumer<Transaction> {
        T apply(Transaction transaction);

        /** Being a consumer too makes this the overload for a lambda that fits both. */
        @Override
        default void accept(Transaction transaction) {
            apply(transaction);
        }
    }

    /** The same graph, with these limits for each call that does not set its own. They cannot hold a request ID. */
    Graph with(QueryOptions options);

    /**
     * Runs the body on this thread, and commits when it returns. An exception rolls back, and passes through.
     *
     * <p>If the commit loses to another, the body is run again, so it must have no other effects. Its third run has the
     * graph to itself and cannot lose; a write that it makes past the transaction would then wait until the timeout,
     * which covers all runs together.
     */
    @SuppressWarnings({"overloads", "FunctionalInterfaceClash"})
    default <T extends @Nullable Object> T transaction(Body<T> body) {
        for (ManualTransaction next = begin(); ; ) {
            try (ManualTransaction transaction = next) {
                T value = body.apply(transaction);
                if (transaction.tryCommit().isPresent()) {
                    return value;
                }
                next = transaction.retry();
            }
        }
    }

    /** For a body without a result. */
    @SuppressWarnings({"overloads", "FunctionalInterfaceClash"})
    default void transaction(Consumer<Transaction> body) {
        transaction(transaction -> {
            body.accept(transaction);
            return transaction;
        });
    }

    /** Runs a {@link #transaction(Body) transaction} on a thread of the executor, which it blocks. */
    default <T extends @Nullable Object> CompletionStage<T> transactionAsync(Body<T> body, Executor executor) {
        return CompletableFuture.supplyAsync(() -> transaction(body), executor);
    }

    /** Begins a transaction for code that does not fit in a {@link #transaction(Body) body}. Close it. */
    ManualTransaction begin();

    /** At most so many vertices, up to {@value Sample#MAX_VERTICES}, and some of their edges, from one snapshot. */
    default Sample sample(long maxVertices) {
        try (ReadSession session = readSession()) {
            return Sample.of(session, maxVertices);
        }
    }

    /** Pins the newest snapshot for several reads. Close it. */
    ReadSession readSession();
}
