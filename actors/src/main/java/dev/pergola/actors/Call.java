package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs the statements of an agenda one after another, and gives the rows of the last one that returns any. Ask for one
 * output at a time, always in the same way, and for none after the last. Any thread may cancel.
 */
public final class Call {
    private final Agenda agenda;
    private final Delivery delivery;
    private final boolean toTheEnd;
    private int position;
    private volatile @Nullable Outputs current;
    private volatile boolean cancelled;
    private @Nullable Totals totals;
    private @Nullable CodedException failure;

    Call(Agenda agenda, int first, boolean toTheEnd, Delivery delivery) {
        this.agenda = agenda;
        this.position = first;
        this.toTheEnd = toTheEnd;
        this.delivery = delivery;
    }

    /** Blocks for the next output, and throws only {@link CodedException}. */
    public Output awaitNext() {
        try {
            while (true) {
                if (current == null && Thread.currentThread().isInterrupted() && !agenda.isCommitted(position)) {
                    throw Failures.interrupted();
                }
                Output output = accept(started().awaitNext());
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
        if (current != null || agenda.startsQuickly()) {
            pull(reply);
        } else {
            Background.PREPARING.execute(() -> pull(reply));
        }
        return reply;
    }

    public void cancel() {
        cancelled = true;
        Outputs outputs = current;
        if (outputs != null) {
            outputs.cancel(Failures.cancelled());
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Every path completes the reply.
    private void pull(CompletableFuture<Output> reply) {
        try {
            started().next().thenApply(this::accept).whenComplete((output, thrown) -> {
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

    /** The current statement, started if need be. */
    private Outputs started() {
        Outputs outputs = current;
        if (failure != null) {
            throw failure;
        } else if (outputs != null) {
            return outputs;
        } else if (cancelled && !agenda.isCommitted(position)) {
            throw Failures.cancelled();
        }
        Delivery rows = isAtLast() ? delivery : agenda.returnsRowsAfter(position) ? Delivery.DROP : Delivery.HOLD;
        outputs = agenda.start(position, rows);
        current = outputs;
        if (cancelled) {
            cancel();
        }
        return outputs;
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
        return !toTheEnd || position >= agenda.size() - 1;
    }

    private CodedException fail(Throwable thrown) {
        current = null;
        if (failure == null) {
            failure = agenda.failed(Failures.coded(thrown), position);
        }
        return failure;
    }
}
