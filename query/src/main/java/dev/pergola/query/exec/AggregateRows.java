package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs {@link Step.Aggregate}. Groups come out in the order that they first appeared. */
final class AggregateRows implements Operator {
    private final List<Expr> values;
    private final int[] slots;
    private final Evaluator evaluator;
    private final Groups groups;
    private final Batch evaluated = new Batch();
    private @Nullable Operator input;

    AggregateRows(Step.Aggregate step, Operator input, Execution run) {
        this.values = step.reads();
        this.slots = Slot.indexes(step.defines());
        this.evaluator = new Evaluator(run);
        this.groups = new Groups(step.keys().size(), step.calls(), run);
        this.input = AnswerAhead.of(values, input, run);
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = input == null ? null : input.next();
        if (rows == null) {
            input = null;
            Batch results = groups.next();
            return results == null ? null : results.movedTo(slots);
        } else if (rows.size() == 0) {
            return rows;
        }
        evaluator.reset();
        evaluated.reset(rows.size());
        for (int i = 0; i < values.size(); i++) {
            evaluated.put(i, evaluator.evaluate(values.get(i), rows));
        }
        return groups.add(evaluated);
    }
}
