package dev.pergola.query.path;

import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.model.Direction;
import it.unimi.dsi.fastutil.ints.IntList;
import org.jspecify.annotations.Nullable;

/** Counts a vertex's edges of a heading and of some labels, without listing them. */
public final class Degrees {
    private final IntList labels;
    private final @Nullable AdjacencyCursor outgoing;
    private final @Nullable AdjacencyCursor incoming;
    private final Meter meter;

    public Degrees(EdgeChoice edges, Execution run) {
        this.labels = edges.labels();
        this.outgoing = edges.heading() == Heading.IN ? null : run.graph().adjacency(Direction.OUT);
        this.incoming = edges.heading() == Heading.OUT ? null : run.graph().adjacency(Direction.IN);
        this.meter = run.meter();
    }

    public long of(long vertex) {
        long degree = 0;
        for (int i = 0; i < labels.size(); i++) {
            meter.work(Expansion.WORK_PER_OPEN);
            int label = labels.getInt(i);
            long out = outgoing == null ? 0 : outgoing.degree(vertex, label);
            long in = incoming == null ? 0 : incoming.degree(vertex, label);
            degree += out + in;
            if (outgoing != null && out > 0 && in > 0) {
                outgoing.open(vertex, label, vertex);
                for (int loops = outgoing.nextRun(); loops > 0; loops = outgoing.nextRun()) {
                    degree -= loops;
                }
            }
        }
        return degree;
    }
}
