package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.DistinctRows;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;

/** Runs {@link Step.Distinct}. A row goes on as soon as it is seen to be new. */
final class DropDuplicates extends Mapping {
    private final int[] keys;
    private final DistinctRows seen;
    private final Batch output = new Batch();

    DropDuplicates(Step.Distinct step, Operator input, Execution run) {
        super(input);
        this.keys = Slot.indexes(step.keys());
        this.seen = new DistinctRows(keys.length, () -> run.graph().vertexIdLimit(), run.meter());
    }

    @Override
    Batch map(Batch rows) {
        int count = seen.pick(rows.columns(keys), rows.size());
        return count == rows.size() ? rows : output.reset(rows, seen.picked(), count);
    }
}
