package dev.pergola.actors;

import dev.pergola.query.budget.Budget;
import dev.pergola.query.bulk.TableRewrite;
import dev.pergola.query.define.Definitions;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An {@code ALTER TABLE} that writes the tables anew, on a thread of its own, under the statement's timeout. */
final class RewritingStatement implements Work {
    private final Database database;
    private final OpenGraph tables;
    private final Function<GraphReader, Definitions> change;
    private final Budget budget;
    private final Patience patience;
    private @Nullable CompletableFuture<Long> done;
    private volatile @Nullable CodedException stopped;

    /** Takes over the tables' keyspace, which has been entered. */
    RewritingStatement(Database database, OpenGraph tables, Function<GraphReader, Definitions> change, Budget budget) {
        this.database = database;
        this.tables = tables;
        this.change = change;
        this.budget = budget;
        this.patience = new Patience(budget);
    }

    @Override
    public Step advance(long nanos) {
        if (done == null) {
            patience.check();
            done = CompletableFuture.supplyAsync(this::rewrite, Background.UNBOUNDED);
        }
        if (!done.isDone()) {
            try {
                patience.check();
                return new Step.Waiting(done, patience.nanosLeft());
            } catch (CodedException e) {
                // It may be too late to stop, so the caller waits to hear what happened.
                stop(e);
                return new Step.Waiting(done, Step.Waiting.FOREVER);
            }
        }
        try {
            return Output.of(Outcome.at(done.join()));
        } catch (CompletionException e) {
            CodedException failure = Failures.coded(e);
            throw failure.code() == ErrorCode.CANCELLED ? Objects.requireNonNullElse(stopped, failure) : failure;
        }
    }

    @Override
    public OpenGraph graph() {
        return tables;
    }

    @Override
    public void cancel() {
        stop(Failures.cancelled());
    }

    @Override
    public void close() {
        cancel();
        tables.leave();
    }

    private void stop(CodedException reason) {
        if (stopped == null) {
            stopped = reason;
        }
    }

    private long rewrite() {
        return TableLoad.hold(database, true, () -> stopped != null, held -> {
            Definitions definitions = change.apply(held.snapshot().reader());
            if (!TableRewrite.suits(definitions, held.snapshot().reader())) {
                throw new CodedException(
                        ErrorCode.VERSION_CONFLICT,
                        "Another statement changed the table, so nothing was written. Run this one again.");
            }
            TableRewrite.run(definitions, held, budget.maxMemoryBytes());
            return held.snapshot().sequence() + 1;
        });
    }
}
