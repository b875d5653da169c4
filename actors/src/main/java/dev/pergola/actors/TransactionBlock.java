package dev.pergola.actors;

import dev.pergola.query.budget.Budget;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.model.ChangeCounts;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive statements of a script that are one transaction. Starting the first runs and commits them all, with the
 * retries of a single statement; the outputs of the others are kept until they are asked for.
 */
final class TransactionBlock {
    private final Script script;
    private final int first;
    private final Output[] outputs;
    private final List<Task> tasks = new ArrayList<>();
    private final IntList taskPositions = new IntArrayList();
    private int reached;
    private @Nullable GraphName graph;
    private Statement.@Nullable StartTransaction opening;
    private @Nullable Write write;
    private boolean done;

    TransactionBlock(Script script, int first, int last) {
        this.script = script;
        this.first = first;
        this.reached = first;
        this.outputs = new Output[last - first + 1];
        Arrays.fill(outputs, Output.NOTHING);
    }

    static CodedException leftOpen(Statement start) {
        return Script.misplaced(
                start, "The text does not end this transaction, so nothing of it was written. Add COMMIT.");
    }

    /** The outputs of the first statement. */
    Outputs start(Database database, @Nullable RequestId requestId, Budget budget) {
        for (int position = first; position <= last(); position++) {
            reached = position;
            add(position, database.graphs(), budget);
        }
        Statement closing = script.syntax(last());
        if (opening != null && !Script.endsTransaction(closing)) {
            throw leftOpen(opening);
        } else if (tasks.isEmpty()) {
            done = true;
            return new Outputs.Ready(take(first));
        }
        Unit unit = new Unit(tasks, !(closing instanceof Statement.Rollback), requestId, budget, this::finish);
        write = new Write(database, database.graphs().enter(keyspace()), unit);
        return new Execution(database, write);
    }

    /** Whether the transaction is over, and has this statement's output. */
    boolean holds(int position) {
        return done && position <= last();
    }

    Output take(int position) {
        Output output = outputs[position - first];
        outputs[position - first] = Output.NOTHING;
        return output;
    }

    /** A failure after all tasks have run is that of the last statement. */
    int failedPosition() {
        return write == null || write.tasksDone() == tasks.size() ? reached : taskPositions.getInt(write.tasksDone());
    }

    private GraphName keyspace() {
        return graph == null ? GraphName.TABLES : graph;
    }

    private int last() {
        return first + outputs.length - 1;
    }

    private void add(int position, Graphs graphs, Budget budget) {
        Statement syntax = script.syntax(position);
        Task task = script.heldTaskAt(position, this::keyspace);
        if (task != null) {
            Task mapped =
                    Script.isSql(syntax) ? null : MappedRead.of(task, script.graphOf(syntax), graph, graphs, budget);
            // A SELECT can read the tables from a transaction on any keyspace.
            GraphName name = mapped != null
                    ? GraphName.TABLES
                    : Script.isSql(syntax) && !task.writes() ? graph : graphs.resolve(script.graphOf(syntax));
            if (graph != null && name != null && !graph.equals(name)) {
                throw Failures.secondGraph("transaction", name);
            } else if (task.writes() && opening != null && opening.readOnly()) {
                throw Failures.readOnly();
            }
            graph = name;
            tasks.add(mapped == null ? task : mapped);
            taskPositions.add(position);
        } else if (syntax instanceof Statement.StartTransaction start) {
            if (opening != null || !tasks.isEmpty()) {
                throw Script.misplaced(start, "A transaction is already open, and they do not nest.");
            }
            opening = start;
        } else if (position != last() || !Script.endsTransaction(syntax)) {
            outputs[position - first] = script.runWithoutGraph(syntax);
        }
    }

    private Output finish(List<Output> results) {
        long sequence = Objects.requireNonNull(results.get(0).outcome()).sequence();
        Arrays.setAll(outputs, i -> outputs[i].with(ChangeCounts.NONE, sequence));
        for (int task = 0; task < results.size(); task++) {
            outputs[taskPositions.getInt(task) - first] = results.get(task);
        }
        done = true;
        return take(first);
    }
}
