package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.RowFilter;
import dev.pergola.query.plan.Step;
import java.util.ArrayList;
import java.util.List;

/** Runs {@link Step.Filter}. Once it has seen a good part of the graph, its first conditions remember their verdicts. */
final class FilterRows extends Mapping {
    private static final int MAX_REMEMBERED = 4;

    /** Remembering starts after one row for every so many vertex IDs. */
    private static final int IDS_PER_ROW = 32;

    private final Step.Filter step;
    private final Execution run;
    private final RowFilter filter;
    private List<Expr> conditions;
    private long rowsSeen;
    private boolean remembers;

    FilterRows(Step.Filter step, Operator input, Execution run) {
        super(input);
        this.step = step;
        this.run = run;
        this.filter = new RowFilter(run, step.early());
        this.conditions = step.conditions();
    }

    @Override
    Batch map(Batch rows) {
        if (!remembers && rowsSeen > Batch.FULL_SIZE && rowsSeen > run.graph().vertexIdLimit() / IDS_PER_ROW) {
            remembers = true;
            conditions = new ArrayList<>(conditions);
            for (int i = 0; i < Math.min(MAX_REMEMBERED, conditions.size()); i++) {
                conditions.set(i, RememberedCondition.ifWorthwhile(conditions.get(i), rows, run));
            }
        }
        rowsSeen += rows.size();
        return filter.apply(run.conditionPutOff() && !step.early() ? step.recheck() : conditions, rows);
    }
}
