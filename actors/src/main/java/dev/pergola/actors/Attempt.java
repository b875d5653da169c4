package dev.pergola.actors;

import dev.pergola.query.QueryEngine;
import dev.pergola.query.RowBatch;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.query.budget.Meter;
import dev.pergola.storage.graph.Proposal;
import dev.pergola.storage.graph.Transaction;
import dev.pergola.storage.model.ChangeCounts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One try at a {@link Unit}, in a transaction of its own. Its rows are held back until it has committed. */
final class Attempt implements AutoCloseable {
    private final QueryEngine engine;
    private final Unit unit;
    private final Transaction transaction;
    private final List<Output> outputs;
    private boolean replayed;
    private final CurrentRun run = new CurrentRun();
    private @Nullable Meter held;

    Attempt(QueryEngine engine, OpenGraph graph, Unit unit) {
        this.engine = engine;
        this.unit = unit;
        this.outputs = new ArrayList<>(unit.tasks().size());
        this.transaction = graph.store().begin(new TransactionMemory());
    }

    /** Returns whether all tasks have run to their end. */
    boolean advance(long nanos) {
        if (outputs.isEmpty() && !run.begun() && replay()) {
            return true;
        }
        int tasks = unit.tasks().size();
        long start = tasks > 1 ? System.nanoTime() : 0;
        long left = nanos;
        while (advanceTask(left) && outputs.size() < tasks) {
            left = nanos - (System.nanoTime() - start);
            if (left <= 0) {
                break;
            }
        }
        return outputs.size() == tasks;
    }

    /** The position of the task that is running, or that failed. */
    int tasksDone() {
        return outputs.size();
    }

    /** The changes for the writer, or null if there is nothing to store. */
    @Nullable
    Proposal propose() {
        if (replayed || !unit.writes()) {
            return null;
        }
        RequestId requestId = unit.requestId();
        if (requestId != null) {
            requestId.markIn(transaction, outputs);
        }
        return transaction.propose();
    }

    /** The result if nothing was stored. */
    Output unchanged() {
        if (!replayed && !unit.commits()) {
            outputs.replaceAll(output -> output.with(ChangeCounts.NONE, transaction.sequence()));
        }
        return unit.result().apply(outputs);
    }

    Output committedAs(long sequence) {
        outputs.replaceAll(output -> output.with(output.changes(), sequence));
        return unit.result().apply(outputs);
    }

    /** Safe on any thread. */
    void cancel() {
        run.cancel();
    }

    @Override
    public void close() {
        run.close();
        if (held != null) {
            held.close();
        }
        transaction.close();
    }

    /** If the request has been committed before, its counts go to the last task. */
    private boolean replay() {
        RequestId requestId = unit.requestId();
        Outcome first = requestId == null ? null : requestId.findIn(transaction);
        if (first != null) {
            outputs.addAll(Collections.nCopies(unit.tasks().size() - 1, Output.of(Outcome.at(first.sequence()))));
            outputs.add(Output.of(first));
            replayed = true;
        }
        return replayed;
    }

    private boolean advanceTask(long nanos) {
        Task task = unit.tasks().get(outputs.size());
        if (!(run.advance(nanos, () -> task.begin(engine, transaction.reader(), transaction))
                instanceof Output output)) {
            return false;
        }
        run.close();
        if (!unit.commits() || unit.tasks().size() > 1) {
            // A broken constraint is this task's failure. For a task on its own, the commit finds it.
            transaction.reader();
            hold(output);
        }
        outputs.add(output.with(transaction.takeCounts(), transaction.sequence()));
        return true;
    }

    private void hold(Output output) {
        for (RowBatch batch : output.batches()) {
            if (held == null) {
                held = new Meter(unit.budget(), MemoryPool.PROCESS);
            }
            held.reserve(batch.weight());
        }
    }
}
