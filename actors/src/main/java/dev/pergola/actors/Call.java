package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements of a script one after another, and gives the rows of the last one that returns any. Ask for one
 * output at a time, always in the same way, and for none after the last. Any thread may cancel.
 */
public final class Call {
    private final Script script;
    private final Delivery delivery;
    private final boolean toTheEnd;
    private int position;
    private volatile @Nullable Execution current;
    private volatile boolean cancelled;
    private @Nullable Totals totals;
    private @Nullable CodedException failure;

    Call(Script script, int first, boolean toTheEnd, Delivery delivery) {
        this.script = script;
        this.position = first;
        this.toTheEnd = toTheEnd;
        this.delivery = delivery;
    }

    /** Blocks for the next output, and throws only {@link CodedException}. */
    public Output awaitNext() {
        try {
            while (true) {
                if (current == null && Thread.currentThread().isInterrupted()) {
                    throw Failures.interrupted();
                }
                Execution execution = execution();
                Output output = accept(execution == null ? Output.NOTHING : execution.awaitNext());
                if (output != null) {
                    return output;
                }
            }
        } catch (RuntimeException | Error thrown) {
            throw fail(thrown);
        }
    }

    /** The next output or a {@link CodedException}, on a thread that must not be blocked. */
    public CompletableFuture<Output> next() {
        CompletableFuture<Output> reply = new CompletableFuture<>();
        if (current != null || script.startsQuickly()) {
            pull(reply);
        } else {
            Background.PREPARING.execute(() -> pull(reply));
        }
        return reply;
    }

    public void cancel() {
        cancelled = true;
        Execution execution = current;
        if (execution != null) {
            execution.cancel(Failures.cancelled());
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Every path completes the reply.
    private void pull(CompletableFuture<Output> reply) {
        try {
            Execution execution = execution();
            (execution == null ? CompletableFuture.completedFuture(Output.NOTHING) : execution.next())
                    .thenApply(this::accept)
                    .whenComplete((output, thrown) -> {
                        if (thrown != null) {
                            reply.completeExceptionally(fail(thrown));
                        } else if (output != null) {
                            reply.complete(output);
                        } else {
                            Background.PREPARING.execute(() -> pull(reply));
                        }
                    });
        } catch (RuntimeException | Error thrown) {
            reply.completeExceptionally(fail(thrown));
        }
    }

    /** The current statement, started if need be; null if that was all it took. */
    private @Nullable Execution execution() {
        Execution execution = current;
        if (failure != null) {
            throw failure;
        } else if (execution != null) {
            return execution;
        } else if (cancelled) {
            throw Failures.cancelled();
        }
        Delivery rows = isAtLast() ? delivery : script.returnsRowsAfter(position) ? Delivery.DROP : Delivery.HOLD;
        execution = script.start(position, rows);
        current = execution;
        if (cancelled) {
            cancel();
        }
        return execution;
    }

    /** Returns what the caller should see, or null to go on with the next statement. */
    private @Nullable Output accept(Output output) {
        if (!output.isLast()) {
            return output;
        }
        current = null;
        if (totals == null) {
            if (isAtLast()) {
                return output;
            }
            totals = new Totals();
        }
        totals.add(output);
        if (isAtLast()) {
            return totals.output();
        }
        position++;
        return null;
    }

    private boolean isAtLast() {
        return !toTheEnd || position >= script.size() - 1;
    }

    private CodedException fail(Throwable thrown) {
        current = null;
        if (failure == null) {
            failure = script.locate(Failures.coded(thrown), position);
        }
        return failure;
    }
}
