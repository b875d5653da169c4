package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.plan.NewElement;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.value.ValueVector;
import java.util.List;

/** Runs {@link Step.Insert}. */
final class InsertElements extends WriteElements {
    private final List<NewElement> elements;
    private int next;

    InsertElements(Step.Insert step, Operator input, Execution run) {
        super(step, input, run);
        this.elements = step.elements();
    }

    @Override
    void begin(Batch batch) {
        next = 0;
    }

    @Override
    boolean write(Batch batch) {
        for (int made = 0; made < ELEMENTS_PER_CALL && next < elements.size(); made += batch.size()) {
            NewElement element = elements.get(next++);
            evaluator.reset();
            ValueVector[] values = evaluator.evaluateAll(element.values(), batch);
            ValueVector created = new ValueVector();
            for (int row = 0; row < batch.size(); row++) {
                create(element, batch, values, row, created);
            }
            batch.put(element.slot().index(), created);
        }
        return next == elements.size();
    }
}
