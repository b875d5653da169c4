package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.path.Degrees;
import dev.pergola.query.path.Heading;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.plan.Step;
import dev.pergola.query.plan.Subquery;
import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.IntList;
import org.jspecify.annotations.Nullable;

/** Answers a subquery of one bare edge without a pipeline: by a degree, or between two vertices by a binary search. */
final class EdgeCounts implements Subquery.Answers {
    private static final int WORK_PER_SEARCH = 4;

    private final Hop hop;
    private final boolean existence;
    private final @Nullable Degrees degrees;
    private final AdjacencyCursor outgoing;
    private final AdjacencyCursor incoming;
    private final Meter meter;

    EdgeCounts(Step.Follow follow, boolean existence, Execution run) {
        this.hop = follow.hop();
        this.existence = existence;
        this.degrees = follow.into() ? null : new Degrees(hop.edges(), run);
        this.outgoing = run.graph().adjacency(Direction.OUT);
        this.incoming = run.graph().adjacency(Direction.IN);
        this.meter = run.meter();
    }

    @Override
    public void append(Batch rows, ValueVector into) {
        long[] near = rows.vertices(hop.from().index());
        long[] far = degrees == null ? rows.vertices(hop.to().index()) : near;
        long[] answers = into.extend(existence ? Layout.BOOLEANS : Layout.INTEGERS, rows.size());
        for (int row = 0; row < rows.size(); row++) {
            long count = degrees == null ? between(near[row], far[row]) : degrees.of(near[row]);
            answers[row] = existence ? Math.min(1, count) : count;
        }
    }

    private long between(long near, long far) {
        Heading heading = hop.edges().heading();
        IntList labels = hop.edges().labels();
        long count = 0;
        for (int i = 0; i < labels.size(); i++) {
            if (heading != Heading.IN) {
                count += count(outgoing, near, labels.getInt(i), far);
            }
            if (heading == Heading.IN || (heading == Heading.EITHER && near != far)) {
                count += count(incoming, near, labels.getInt(i), far);
            }
        }
        return count;
    }

    private long count(AdjacencyCursor edges, long near, int label, long far) {
        long count = 0;
        edges.open(near, label, far);
        meter.work(WORK_PER_SEARCH);
        for (int length = edges.nextRun(); length > 0; length = existence ? 0 : edges.nextRun()) {
            count += length;
            meter.work(1);
        }
        return count;
    }
}
