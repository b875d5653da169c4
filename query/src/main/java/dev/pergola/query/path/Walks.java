package dev.pergola.query.path;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.storage.value.EdgeRef;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lists every walk, depth first, with a batch of edges on each level where a plain search has one. Memory follows the
 * depth, not the number of walks.
 */
public final class Walks implements PathSearch {
    private static final int BYTES_PER_LEVEL = 1024;
    private static final int BYTES_PER_EDGE = 64;

    /** Edges that each end a walk. Their origins are positions on the level before. */
    private static final class Level {
        final Expansion expansion;
        int[] rows = IntArrays.EMPTY_ARRAY;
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
    private final List<Level> levels = new ArrayList<>();
    private Batch input = Batch.EMPTY;
    private long[] sources = LongArrays.EMPTY_ARRAY;
    private long @Nullable [] targets;
    private boolean fresh;
    private int depth;

    public Walks(PathQuery query, Execution run) {
        this.query = query;
        this.run = run;
        this.meter = run.meter();
    }

    @Override
    public void start(Batch rows, long[] from, long @Nullable [] to) {
        input = rows;
        sources = from;
        targets = to;
        fresh = true;
        depth = 0;
    }

    @Override
    public boolean step(FoundPaths found) {
        if (fresh) {
            fresh = false;
            begin(found);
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
            descend(level.expansion.neighbours().bits(), level.rows, level.size, level.edgesBefore + level.size);
        }
        return true;
    }

    private void begin(FoundPaths found) {
        int[] rows = new int[input.size()];
        Arrays.setAll(rows, row -> row);
        for (int row = 0; query.min() == 0 && row < rows.length; row++) {
            if (targets == null || targets[row] == sources[row]) {
                found.add(row, sources[row], 0);
                trace(0, found);
            }
        }
        descend(sources, rows, rows.length, 0);
    }

    private void descend(long[] vertices, int[] rows, int count, long edgesBefore) {
        if (depth == query.max()) {
            return;
        }
        if (depth == levels.size()) {
            meter.reserve(BYTES_PER_LEVEL);
            levels.add(new Level(new Expansion(query.edges(), query.detail(), run)));
        }
        Level next = levels.get(depth++);
        next.size = 0;
        next.reported = 0;
        next.edgesBefore = edgesBefore;
        long[] ends = null;
        if (targets != null && depth == query.max()) {
            ends = new long[count];
            for (int i = 0; i < count; i++) {
                ends[i] = targets[rows[i]];
            }
        }
        next.expansion.start(vertices, ends, count);
    }

    private void fill(Level level) {
        int[] rowsBefore = depth == 1 ? null : levels.get(depth - 2).rows;
        level.size = level.expansion.fillMatching(input, origin -> rowsBefore == null ? origin : rowsBefore[origin]);
        level.reported = 0;
        int[] origins = level.expansion.origins();
        if (level.rows.length < level.size) {
            long width = 1L + query.edges().columns().size();
            meter.reserve(BYTES_PER_EDGE * width * (level.size - level.rows.length));
            level.rows = new int[level.size];
        }
        for (int i = 0; i < level.size; i++) {
            level.rows[i] = rowsBefore == null ? origins[i] : rowsBefore[origins[i]];
        }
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
        } else if (targets == null && !query.traced()) {
            found.add(level.rows, ends, level.size, depth);
            level.reported = level.size;
        }
        for (; level.reported < level.size && !found.enough(); level.reported++) {
            int position = level.reported;
            if (targets == null || targets[level.rows[position]] == ends[position]) {
                found.add(level.rows[position], ends[position], depth);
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
