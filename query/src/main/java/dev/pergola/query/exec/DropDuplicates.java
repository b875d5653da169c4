package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.query.spill.FirstRows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs {@link Step.Distinct}. */
final class DropDuplicates implements Operator {
    private final FirstRows firstRows;
    private @Nullable Operator input;

    DropDuplicates(Step.Distinct step, Operator input, Execution run) {
        List<Slot> slots = new ArrayList<>(step.keys());
        step.kept().stream().filter(slot -> !step.keys().contains(slot)).forEach(slots::add);
        this.firstRows = new FirstRows(
                Slot.indexes(slots), step.keys().size(), () -> run.graph().vertexIdLimit(), run.meter());
        this.input = input;
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = input == null ? null : input.next();
        if (rows == null) {
            input = null;
            return firstRows.next();
        }
        return rows.size() == 0 ? rows : firstRows.add(rows);
    }
}
