package dev.pergola.actors;

import dev.pergola.query.Plan;
import dev.pergola.query.QueryEngine;
import dev.pergola.query.QueryRun;
import dev.pergola.storage.graph.Proposal;
import dev.pergola.storage.graph.Transaction;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One try at a writing statement, in a transaction of its own. Its rows are held back until it has committed. */
final class Attempt implements AutoCloseable {
    private final QueryEngine engine;
    private final Request request;
    private final Transaction transaction;
    private final RowBuffer rows;
    private @Nullable Plan plan;
    private volatile @Nullable QueryRun run;

    Attempt(QueryEngine engine, OpenGraph graph, Request request) {
        this.engine = engine;
        this.request = request;
        this.rows =
                new RowBuffer(request.delivery() == Delivery.DROP ? Delivery.DROP : Delivery.HOLD, request.budget());
        this.transaction = graph.store().begin();
    }

    /** Returns whether the statement has run to its end. */
    boolean advance(long nanos) {
        if (plan == null) {
            plan = engine.plan(request.statement(), transaction.reader());
            run = engine.start(plan, transaction, request.parameters(), request.budget());
        }
        QueryRun running = Objects.requireNonNull(run);
        rows.fill(running, nanos);
        return running.done();
    }

    /** The changes for the writer, or null if there are none. */
    @Nullable
    Proposal propose() {
        return transaction.propose();
    }

    /** The result of a statement that changed nothing. */
    Output unchanged() {
        return committedAs(transaction.sequence());
    }

    Output committedAs(long sequence) {
        Plan planned = Objects.requireNonNull(plan);
        Outcome outcome = new Outcome(
                transaction.takeCounts(),
                planned.warnings(),
                Objects.requireNonNull(run).counters(),
                sequence);
        return new Output(planned.columns(), rows.take(), outcome);
    }

    /** Safe on any thread. */
    void cancel() {
        QueryRun running = run;
        if (running != null) {
            running.cancel();
        }
    }

    @Override
    public void close() {
        QueryRun running = run;
        if (running != null) {
            running.close();
        }
        rows.close();
        transaction.close();
    }
}
