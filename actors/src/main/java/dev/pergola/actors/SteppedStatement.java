package dev.pergola.actors;

import dev.pergola.query.budget.Budget;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.Snapshot;
import org.jspecify.annotations.Nullable;

/** A statement that hands a {@link SteppedWrite} to the writer, and waits until it is done. */
final class SteppedStatement implements Work {
    private final OpenGraph graph;
    private final Patience patience;
    private final SteppedWrite.Starter starter;
    private final @Nullable ErrorCode harmless;
    private @Nullable Ticket ticket;

    /** A failure with the harmless code counts as success, as after {@code IF NOT EXISTS}. */
    SteppedStatement(OpenGraph graph, Budget budget, SteppedWrite.Starter starter, @Nullable ErrorCode harmless) {
        this.graph = graph;
        this.patience = new Patience(budget);
        this.starter = starter;
        this.harmless = harmless;
    }

    @Override
    public Step advance(long nanos) {
        if (ticket == null) {
            patience.check();
            ticket = graph.writer().inSteps(starter);
        }
        try {
            Step waiting = patience.waitFor(ticket);
            return waiting != null ? waiting : Output.of(Outcome.at(ticket.sequence()));
        } catch (CodedException e) {
            if (e.code() != harmless) {
                throw e;
            }
            try (Snapshot newest = graph.store().acquire()) {
                return Output.of(Outcome.at(newest.sequence()));
            }
        }
    }

    long nanosLeft() {
        return patience.nanosLeft();
    }

    @Override
    public OpenGraph graph() {
        return graph;
    }

    @Override
    public void cancel() {
        patience.cancel();
    }

    @Override
    public void close() {
        graph.leave();
    }
}
