package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;

/** Runs {@link Step.NumberRows}. */
final class NumberRows extends Mapping {
    private final int slot;
    private final Batch output = new Batch();
    private final ValueVector numbers = new ValueVector();
    private long next;

    NumberRows(Step.NumberRows step, Operator input) {
        super(input);
        this.slot = step.number().index();
    }

    @Override
    Batch map(Batch rows) {
        numbers.clear();
        for (int row = 0; row < rows.size(); row++) {
            numbers.appendBits(Layout.INTEGERS, next++);
        }
        output.reset(rows, null, rows.size()).put(slot, numbers);
        return output;
    }
}
