package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One request to a writer. Either the writer claims it or its sender withdraws it, never both. Thread-safe. */
final class Ticket {
    private final Running<Ticket> waiting;
    private final AtomicBoolean decided = new AtomicBoolean();
    private final CompletableFuture<Long> answer = new CompletableFuture<>();
    private volatile @Nullable CodedException regret;

    Ticket(Running<Ticket> waiting) {
        this.waiting = waiting;
    }

    /** True if the writer may go ahead; it must then call {@link #grant} or {@link #fail}. */
    boolean claim() {
        return decided.compareAndSet(false, true);
    }

    /** True if the writer will never act on the request, which then fails for this reason. */
    boolean withdraw(CodedException reason) {
        boolean withdrawn = claim();
        if (withdrawn) {
            fail(reason);
        } else {
            regret = reason;
        }
        return withdrawn;
    }

    /** Why the sender tried to withdraw the request too late, if it did. Work that can still be undone heeds it. */
    @Nullable
    CodedException regret() {
        return regret;
    }

    void grant(long sequence) {
        waiting.remove(this);
        answer.complete(sequence);
    }

    void fail(CodedException error) {
        waiting.remove(this);
        answer.completeExceptionally(error);
    }

    CompletableFuture<?> answer() {
        return answer;
    }

    /** Waits for the answer. An interrupt withdraws the request, if it has not begun. */
    void awaitOrThrow() {
        Waits.await(answer, Step.Waiting.FOREVER, () -> withdraw(Failures.interrupted()));
        throwIfFailed();
    }

    /** For a ticket that has its answer. */
    void throwIfFailed() {
        try {
            answer.join();
        } catch (CompletionException e) {
            throw Failures.coded(e);
        }
    }

    /** The graph's newest commit when the request was granted. */
    long sequence() {
        return answer.join();
    }
}
