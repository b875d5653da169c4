package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.path.Neighbours;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.plan.Step;
import dev.pergola.query.plan.Subquery;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;

/** Answers a subquery of one bare edge without a pipeline: by a degree, or by a search of one end's neighbours. */
final class EdgeCounts implements Subquery.Answers {
    private final Hop hop;
    private final boolean between;
    private final boolean existence;
    private final Neighbours forward;
    private final Neighbours backward;

    EdgeCounts(Step.Follow follow, boolean existence, Execution run) {
        this.hop = follow.hop();
        this.between = follow.into();
        this.existence = existence;
        this.forward = new Neighbours(hop.edges(), run);
        this.backward = new Neighbours(hop.edges().reversed(), run);
    }

    @Override
    public void append(Batch rows, ValueVector into) {
        int size = rows.size();
        long[] near = rows.vertices(hop.from().index());
        long[] far = between ? rows.vertices(hop.to().index()) : near;
        boolean turned = between && changes(far, size) < changes(near, size);
        Neighbours neighbours = turned ? backward : forward;
        long[] steady = turned ? far : near;
        long[] others = turned ? near : far;
        long[] answers = into.extend(existence ? Layout.BOOLEANS : Layout.INTEGERS, size);
        for (int row = 0; row < size; row++) {
            neighbours.moveTo(steady[row]);
            long count = between ? neighbours.edgesTo(others[row]) : neighbours.degree();
            answers[row] = existence ? Math.min(1, count) : count;
        }
    }

    private static int changes(long[] vertices, int count) {
        int changes = 0;
        for (int row = 1; row < count; row++) {
            changes += vertices[row] == vertices[row - 1] ? 0 : 1;
        }
        return changes;
    }
}
