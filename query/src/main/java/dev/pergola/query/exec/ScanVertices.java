package dev.pergola.query.exec;

import dev.pergola.query.expr.Execution;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;

/** Runs {@link Step.Scan}. */
final class ScanVertices extends ListVertices {
    private final int label;
    private final Execution run;

    ScanVertices(Step.Scan scan, Operator input, Execution run) {
        super(scan.vertex(), input, run.meter());
        this.label = scan.label();
        this.run = run;
    }

    @Override
    IdCursor open(int position) {
        GraphReader graph = run.graph();
        return graph.scanVertices(label, 1, graph.vertexIdLimit());
    }
}
