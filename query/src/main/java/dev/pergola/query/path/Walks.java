package dev.pergola.query.path;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.storage.value.EdgeRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lists every walk, depth first, with a batch of edges on each level where a plain search has one. Memory follows the
 * depth, not the number of walks. Towards a target it keeps to a {@link Corridor}.
 */
public final class Walks implements PathSearch {
    /** Edges that each end a walk. Their origins are positions on the level before. */
    private static final class Level {
        final Expansion expansion;
        int size;

        /** The edges that the levels before this one hold. */
        long edgesBefore;

        /** How many of the walks have been reported. */
        int reported;

        Level(Expansion expansion) {
            this.expansion = expansion;
        }
    }

    private final PathQuery query;
    private final Execution run;
    private final Meter meter;
    private final @Nullable Corridor corridor;
    private final List<Level> levels = new ArrayList<>();
    private Batch input = Batch.EMPTY;
    private long source;
    private long target;
    private boolean fresh;
    private int depth;

    /** With {@code into}, every start has a target. */
    public Walks(PathQuery query, boolean into, Execution run) {
        this.corridor = into && Corridor.shortensListing(query.max())
                ? Corridor.of(query.edges(), query.min(), query.max(), run)
                : null;
        this.query = query;
        this.run = run;
        this.meter = run.meter();
    }

    @Override
    public void start(Batch row, long from, long to) {
        input = row;
        source = from;
        target = to;
        fresh = true;
        depth = 0;
        if (corridor != null) {
            corridor.start(row, source, target, true);
        }
    }

    @Override
    public boolean step(FoundPaths found) {
        if (fresh && corridor != null && corridor.step()) {
            return true;
        } else if (fresh) {
            fresh = false;
            if (corridor == null || corridor.length() != Corridor.NO_WALK) {
                begin(found);
            }
            return true;
        } else if (depth == 0) {
            return false;
        }
        Level level = levels.get(depth - 1);
        if (level.reported == level.size) {
            if (level.expansion.done()) {
                depth--;
                return true;
            }
            fill(level);
        }
        report(level, found);
        if (level.size > 0 && level.reported == level.size) {
            descend(level.expansion.neighbours().bits(), level.size, level.edgesBefore + level.size);
        }
        return true;
    }

    private void begin(FoundPaths found) {
        if (query.min() == 0 && (target == NO_TARGET || target == source)) {
            found.add(source, 0);
            trace(0, found);
        }
        descend(new long[] {source}, 1, 0);
    }

    private void descend(long[] vertices, int count, long edgesBefore) {
        if (depth == query.max()) {
            return;
        }
        if (depth == levels.size()) {
            levels.add(new Level(new Expansion(query.edges(), query.detail(), run)));
        }
        Level next = levels.get(depth++);
        next.size = 0;
        next.reported = 0;
        next.edgesBefore = edgesBefore;
        long[] ends = null;
        if (target != NO_TARGET && depth == query.max()) {
            ends = new long[count];
            Arrays.fill(ends, target);
        }
        next.expansion.start(vertices, ends, count);
        next.expansion.wantOnly(corridor == null ? null : corridor.admitted(depth));
    }

    private void fill(Level level) {
        level.size = level.expansion.fillMatching(input);
        Corridor between = corridor;
        if (between != null) {
            level.size = level.expansion.retain(vertex -> between.admits(vertex, depth));
        }
        level.reported = 0;
        level.expansion.chargeMemory();
        if (level.size > 0) {
            meter.reachDepth(depth);
            meter.visitVertices(level.size);
            meter.holdFrontier(level.edgesBefore + level.size);
        }
    }

    private void report(Level level, FoundPaths found) {
        long[] ends = level.expansion.neighbours().bits();
        if (depth < query.min()) {
            level.reported = level.size;
        } else if (target == NO_TARGET && !query.traced()) {
            found.add(ends, 0, level.size, depth);
            level.reported = level.size;
        }
        for (; level.reported < level.size && !found.enough(); level.reported++) {
            int position = level.reported;
            if (target == NO_TARGET || target == ends[position]) {
                found.add(ends[position], depth);
                trace(position, found);
            }
        }
    }

    private void trace(int lastPosition, FoundPaths found) {
        if (query.traced()) {
            EdgeRef[] edges = new EdgeRef[depth];
            int position = lastPosition;
            for (int i = depth - 1; i >= 0; i--) {
                Expansion expansion = levels.get(i).expansion;
                edges[i] = expansion.edge(position);
                position = expansion.origins()[position];
            }
            found.trace(edges);
        }
    }
}
