package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.GroupTable;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.plan.MergeStep;
import dev.pergola.query.plan.NewElement;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueVector;
import java.util.Arrays;

/** Runs {@link MergeStep}. */
final class MergeElements extends WriteElements {
    /** A created element's place in its vector, and the object for an edge. */
    private static final int BYTES_PER_ELEMENT = 64;

    private final MergeStep step;
    private final GroupTable keys;

    /** The element that was created for each of the keys. */
    private final ValueVector created = new ValueVector();

    private final ValueVector merged = new ValueVector();

    MergeElements(MergeStep step, Operator input, Execution run) {
        super(step, input, run);
        this.step = step;
        this.keys = new GroupTable(step.key().size(), BYTES_PER_ELEMENT, run.meter());
    }

    @Override
    void begin(Batch batch) {
        merged.clear();
    }

    @Override
    boolean write(Batch batch) {
        NewElement element = step.element();
        ValueVector[] key = evaluator.evaluateAll(step.key(), batch);
        ValueVector[] values = Arrays.copyOfRange(key, element.ends().size(), key.length);
        ValueVector found = batch.column(step.found().index());
        for (int row = 0; row < batch.size(); row++) {
            if (found.isNull(row)) {
                refuseNull(values, row);
                int group = keys.findOrAdd(key, row);
                if (group == created.size()) {
                    create(element, batch, values, row, created);
                }
                merged.appendRow(created, group);
            } else {
                merged.appendRow(found, row);
            }
        }
        batch.put(element.slot().index(), merged);
        return true;
    }

    @Override
    void finish() {
        keys.keys().release();
    }

    private void refuseNull(ValueVector[] values, int row) {
        for (int i = 0; i < values.length; i++) {
            if (values[i].isNull(row)) {
                throw step.element()
                        .at()
                        .error(
                                ErrorCode.INVALID_ARGUMENT,
                                "MERGE cannot look for NULL in "
                                        + step.keyNames().get(i)
                                        + ". Filter such rows out, or move the property to SET.");
            }
        }
    }
}
