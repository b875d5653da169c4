package dev.pergola.query.path;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.storage.value.EdgeRef;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds one shortest walk of an allowed length between two vertices, by searching from both. Levels are whole, so the
 * first vertex where the searches meet lies on a shortest walk, and on the deepest level of each.
 */
public final class ShortestBetween implements PathSearch {
    private final PathQuery query;
    private final BothEnds ends;
    private final Meter meter;

    private long target;
    private boolean searching;
    private int min;
    private @Nullable BreadthFirst expanding;

    public ShortestBetween(PathQuery query, Execution run) {
        this.query = query;
        this.ends = new BothEnds(query, run);
        this.meter = run.meter();
    }

    @Override
    public void start(Batch row, long source, long to) {
        boolean sameVertex = source == to;
        target = to;
        // Every walk between two vertices has an edge, so that bound needs no level of its own.
        min = query.min() == 1 && !sameVertex ? 0 : query.min();
        ends.start(row, source, target);
        expanding = null;
        searching = !(sameVertex && query.open());
    }

    @Override
    public boolean step(FoundPaths found) {
        if (!searching) {
            return false;
        } else if (expanding != null) {
            expand(expanding, found);
        } else if (min == 0 && ends.length() == 0 && ends.forward.hasVisited(target)) {
            report(target, found);
        } else if (ends.length() == query.max() || ends.exhausted()) {
            searching = false;
        } else {
            expanding = ends.choose();
            if (expanding != null) {
                expanding.beginLevel(ends.length() < min);
            }
        }
        return searching;
    }

    private void expand(BreadthFirst search, FoundPaths found) {
        int from = search.size();
        search.expand();
        if (search.size() > from) {
            meter.reachDepth(ends.length());
        }
        int meeting = ends.length() < min ? BothEnds.NO_MEETING : ends.meeting(search, from);
        if (meeting != BothEnds.NO_MEETING) {
            report(search.vertices()[meeting], found);
        } else if (search.levelDone()) {
            expanding = null;
        }
    }

    private void report(long meeting, FoundPaths found) {
        searching = false;
        found.add(target, ends.length());
        if (query.traced()) {
            EdgeRef[] edges = Arrays.copyOf(edgesTo(meeting, ends.forward), ends.length());
            EdgeRef[] rest = edgesTo(meeting, ends.backward);
            for (int i = 0; i < rest.length; i++) {
                edges[edges.length - 1 - i] = rest[i];
            }
            found.trace(edges);
        }
    }

    private static EdgeRef[] edgesTo(long vertex, BreadthFirst search) {
        int position = 0;
        while (search.vertices()[position] != vertex) {
            position++;
        }
        return search.edgesTo(position);
    }
}
