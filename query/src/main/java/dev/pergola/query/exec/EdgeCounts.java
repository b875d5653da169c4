package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.path.Connections;
import dev.pergola.query.path.Degrees;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.plan.Step;
import dev.pergola.query.plan.Subquery;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import org.jspecify.annotations.Nullable;

/** Answers a subquery of one bare edge without a pipeline: by a degree, or by a search of one end's neighbours. */
final class EdgeCounts implements Subquery.Answers {
    private final Hop hop;
    private final boolean existence;
    private final @Nullable Degrees degrees;
    private final Connections connections;

    EdgeCounts(Step.Follow follow, boolean existence, Execution run) {
        this.hop = follow.hop();
        this.existence = existence;
        this.degrees = follow.into() ? null : new Degrees(hop.edges(), run);
        this.connections = new Connections(hop.edges(), run);
    }

    @Override
    public void append(Batch rows, ValueVector into) {
        long[] near = rows.vertices(hop.from().index());
        long[] answers = into.extend(existence ? Layout.BOOLEANS : Layout.INTEGERS, rows.size());
        if (degrees == null) {
            connections.count(near, rows.vertices(hop.to().index()), rows.size(), answers);
        }
        for (int row = 0; row < rows.size(); row++) {
            long count = degrees == null ? answers[row] : degrees.of(near[row]);
            answers[row] = existence ? Math.min(1, count) : count;
        }
    }
}
