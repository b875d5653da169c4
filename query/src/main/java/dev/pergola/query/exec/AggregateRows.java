package dev.pergola.query.exec;

import dev.pergola.query.aggregate.Accumulator;
import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.GroupTable;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs {@link Step.Aggregate}. Groups come out in the order that they first appeared. */
final class AggregateRows implements Operator {
    private final Step.Aggregate step;
    private final Operator input;
    private final Evaluator evaluator;
    private final @Nullable GroupTable table;
    private final Accumulator[] accumulators;
    private int[] groups = IntArrays.EMPTY_ARRAY;
    private @Nullable Replay keys;
    private int nextGroup;

    AggregateRows(Step.Aggregate step, Operator input, Execution run) {
        this.step = step;
        this.input = input;
        this.evaluator = new Evaluator(run);
        this.accumulators = new Accumulator[step.calls().size()];
        this.table = step.keys().isEmpty()
                ? null
                : new GroupTable(step.keys().size(), Accumulator.BYTES_PER_GROUP * accumulators.length, run.meter());
        for (int i = 0; i < accumulators.length; i++) {
            accumulators[i] = step.calls().get(i).start(run);
            accumulators[i].grow(1);
        }
    }

    @Override
    public @Nullable Batch next() {
        if (keys == null) {
            Batch rows = input.next();
            if (rows != null) {
                if (rows.size() > 0) {
                    add(rows);
                }
                return Batch.EMPTY;
            }
            Batch stored = table == null ? Batch.ONE_ROW : table.keys().asBatch(Slot.indexes(step.keySlots()));
            keys = new Replay(stored, stored.size(), IntUnaryOperator.identity());
        }
        Batch output = keys.next();
        if (output != null) {
            addResults(output);
        }
        return output;
    }

    private void add(Batch rows) {
        if (table != null) {
            evaluator.reset();
            ValueVector[] key = evaluator.evaluateAll(step.keys(), rows);
            groups = IntArrays.grow(groups, rows.size());
            for (int row = 0; row < rows.size(); row++) {
                groups[row] = table.findOrAdd(key, row);
            }
        }
        for (int i = 0; i < accumulators.length; i++) {
            evaluator.reset();
            ValueVector values = evaluator.evaluate(step.calls().get(i).argument(), rows);
            if (table != null) {
                accumulators[i].grow(table.size());
            }
            accumulators[i].add(values, table == null ? null : groups, rows.size());
        }
    }

    private void addResults(Batch output) {
        ValueVector[] results = Vectors.create(accumulators.length);
        for (int i = 0; i < results.length; i++) {
            for (int row = 0; row < output.size(); row++) {
                results[i].append(accumulators[i].result(nextGroup + row));
            }
            output.put(step.resultSlots().get(i).index(), results[i]);
        }
        nextGroup += output.size();
        evaluator.run().meter().work(output.size());
    }
}
