package dev.pergola.actors;

import dev.pergola.query.budget.Budget;
import dev.pergola.storage.graph.Proposal;
import dev.pergola.storage.graph.Transaction;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A transaction that stays open between calls, which come one at a time. It takes its graph and snapshot when it is
 * first used. A call that fails rolls it back.
 */
final class OpenTransaction extends Pin {
    private static final Ending OVER = Ending.of(Failures.transactionOver());
    private static final Ending FAILED = Ending.of(Failures.transactionFailed());

    private record Begun(
            @Nullable GraphName name,
            OpenGraph graph,
            Transaction transaction,
            @Nullable Ticket turn) {}

    private final boolean readOnly;
    private volatile @Nullable Begun begun;

    OpenTransaction(Database database, boolean readOnly, long lifeNanos) {
        super(database, "transaction", lifeNanos);
        this.readOnly = readOnly;
    }

    /** Takes over a graph that has been entered, and the turn to write on it, even if this fails. */
    void begin(@Nullable GraphName name, OpenGraph graph, @Nullable Ticket turn) {
        try {
            begun = new Begun(name, graph, graph.store().begin(new TransactionMemory()), turn);
        } catch (RuntimeException | Error thrown) {
            if (turn != null) {
                graph.writer().giveBack(turn);
            }
            graph.leave();
            throw thrown;
        }
    }

    @Override
    Work workOn(Task task, @Nullable GraphName name) {
        useAlone();
        try {
            if (begun == null) {
                Graphs graphs = database.graphs();
                begin(name, readOnly ? graphs.enter(name) : graphs.enterOrCreateFirst(name), null);
            }
            Begun own = Objects.requireNonNull(begun);
            checkSameGraph(own.graph(), own.name(), name);
            if (task.writes() && readOnly) {
                throw Failures.readOnly();
            } else if (task.writes()) {
                own.graph().writer().checkAcceptsWrites();
            }
            return new TaskInTransaction(own, task);
        } catch (RuntimeException | Error thrown) {
            release();
            throw thrown;
        }
    }

    @Override
    @Nullable
    GraphName keyspace() {
        Begun own = begun;
        return own == null ? null : own.graph().exactName();
    }

    /** Ends the transaction, whatever comes of the commit. */
    Outputs commit(Budget budget) {
        useAlone();
        Begun own = begun;
        if (own != null) {
            return new Execution(database, new Commit(own, new Patience(budget)));
        }
        rollBack();
        release();
        return Outputs.Ready.NOTHING;
    }

    /** Does nothing if it has ended. */
    void rollBack() {
        end(OVER);
    }

    @Override
    void callFailed() {
        end(FAILED);
    }

    @Override
    void ended() {
        Begun own = begun;
        if (own != null && own.turn() != null) {
            own.graph().writer().giveBack(own.turn());
        }
    }

    @Override
    void free() {
        Begun own = begun;
        if (own != null) {
            begun = null;
            own.transaction().close();
            own.graph().leave();
        }
    }

    private void useAlone() {
        if (use() > 1) {
            callFailed();
            release();
            throw Failures.badTransaction(
                    "A transaction takes one call at a time, so it was rolled back. Wait for each call to end.");
        }
    }

    private final class TaskInTransaction implements Work {
        private final Begun own;
        private final Task task;
        private boolean done;
        private final CurrentRun run = new CurrentRun();

        TaskInTransaction(Begun own, Task task) {
            this.own = own;
            this.task = task;
        }

        @Override
        public Step advance(long nanos) {
            Transaction transaction = own.transaction();
            checkAlive();
            Step step = run.advance(nanos, () -> task.begin(database.engine(), transaction.reader(), transaction));
            if (step instanceof Output output) {
                // A broken constraint is this call's failure, and not the next one's.
                transaction.reader();
                done = true;
                return output.with(transaction.takeCounts(), transaction.sequence());
            }
            return step;
        }

        @Override
        public OpenGraph graph() {
            return own.graph();
        }

        @Override
        public void cancel() {
            run.cancel();
        }

        @Override
        public void close() {
            run.close();
            if (!done) {
                callFailed();
            }
            release();
        }
    }

    private final class Commit implements Work {
        private final Begun own;
        private final Patience patience;
        private @Nullable Ticket ticket;

        Commit(Begun own, Patience patience) {
            this.own = own;
            this.patience = patience;
        }

        @Override
        public Step advance(long nanos) {
            if (ticket == null) {
                patience.check();
                Proposal proposal = own.transaction().propose();
                if (proposal == null) {
                    return Output.of(Outcome.at(own.transaction().sequence()));
                }
                ticket = own.graph().writer().commit(proposal, own.turn());
            }
            Step waiting = patience.waitFor(ticket);
            return waiting != null ? waiting : Output.of(Outcome.at(ticket.sequence()));
        }

        @Override
        public OpenGraph graph() {
            return own.graph();
        }

        @Override
        public void cancel() {
            patience.cancel();
        }

        @Override
        public void close() {
            rollBack();
            release();
        }
    }
}
