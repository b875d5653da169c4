package dev.pergola.query.path;

import dev.pergola.query.expr.Execution;
import org.jspecify.annotations.Nullable;

/** Counts the edges between pairs of vertices. It searches the neighbours of the end that changes less often. */
public final class Connections {
    private final EdgeChoice edges;
    private final Execution run;
    private final boolean reversible;
    private @Nullable Neighbours forward;
    private @Nullable Neighbours backward;

    public Connections(EdgeChoice edges, Execution run) {
        this.edges = edges;
        this.run = run;
        this.reversible = edges.isReversible(run.graph().paths());
    }

    /** Fills {@code into} for the first {@code size} pairs. */
    public void count(long[] near, long[] far, int size, long[] into) {
        if (reversible && changes(far, size) < changes(near, size)) {
            backward = backward == null ? new Neighbours(edges.reversed(), run) : backward;
            count(backward, far, near, size, into);
        } else {
            forward = forward == null ? new Neighbours(edges, run) : forward;
            count(forward, near, far, size, into);
        }
    }

    private static void count(Neighbours neighbours, long[] steady, long[] others, int size, long[] into) {
        for (int row = 0; row < size; row++) {
            neighbours.moveTo(steady[row]);
            into[row] = neighbours.edgesTo(others[row]);
        }
    }

    private static int changes(long[] vertices, int size) {
        int changes = 0;
        for (int row = 1; row < size; row++) {
            changes += vertices[row] == vertices[row - 1] ? 0 : 1;
        }
        return changes;
    }
}
