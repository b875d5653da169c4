package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.plan.Step;

/** Runs {@link Step.Project}. */
final class ProjectRows extends Mapping {
    private final Step.Project step;
    private final Evaluator evaluator;
    private final Batch output = new Batch();

    ProjectRows(Step.Project step, Operator input, Execution run) {
        super(AnswerAhead.of(step.values(), input, run));
        this.step = step;
        this.evaluator = new Evaluator(run);
    }

    @Override
    Batch map(Batch rows) {
        evaluator.reset();
        output.reset(rows, null, rows.size());
        for (int i = 0; i < step.slots().size(); i++) {
            output.put(
                    step.slots().get(i).index(),
                    evaluator.evaluate(step.values().get(i), rows));
        }
        return output;
    }
}
