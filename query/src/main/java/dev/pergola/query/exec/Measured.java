package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.plan.Step;
import org.jspecify.annotations.Nullable;

/** Notes the rows that an operator gives, and the time and edges that it takes together with those before it. */
record Measured(Step step, Operator operator, Meter meter) implements Operator {
    @Override
    public @Nullable Batch next() {
        long start = System.nanoTime();
        long edges = meter.expandedEdges();
        Batch rows = operator.next();
        meter.noteRows(step, rows == null ? 0 : rows.size(), System.nanoTime() - start, meter.expandedEdges() - edges);
        return rows;
    }
}
