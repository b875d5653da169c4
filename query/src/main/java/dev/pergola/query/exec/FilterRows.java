package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.RowFilter;
import dev.pergola.query.plan.Step;

/** Runs {@link Step.Filter}. */
final class FilterRows extends Mapping {
    private final Step.Filter step;
    private final Execution run;
    private final RowFilter filter;

    FilterRows(Step.Filter step, Operator input, Execution run) {
        super(input);
        this.step = step;
        this.run = run;
        this.filter = new RowFilter(run, step.early());
    }

    @Override
    Batch map(Batch rows) {
        return filter.apply(run.conditionPutOff() && !step.early() ? step.recheck() : step.conditions(), rows);
    }
}
