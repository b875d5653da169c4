package dev.pergola.query.path;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.VertexSet;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.storage.value.EdgeRef;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reports each vertex within reach once, in depth-first preorder, in O(V + E). It takes no targets and no lower bound.
 *
 * <p>Under an upper bound, a vertex that is reached again by a shorter way is searched again, since more may then lie
 * within the bound. That costs up to O(E) for each level.
 */
public final class DepthFirst implements PathSearch {
    private static final int BYTES_PER_STEP = 24;
    private static final int BYTES_PER_TRACED_STEP = 72;
    private static final int BYTES_PER_DEPTH = 40;

    private final PathQuery query;
    private final Expansion expansion;
    private final Meter meter;
    private final long idLimit;
    private final boolean bounded;

    /** The steps still to try, the next one last: where each leads, at which depth and, if traced, by which edge. */
    private final LongArrayList ends = new LongArrayList();

    private final IntArrayList depths = new IntArrayList();
    private final List<EdgeRef> edges = new ArrayList<>();

    /** If traced, the edges to the vertex that was reached last. */
    private final List<EdgeRef> trail = new ArrayList<>();

    private Long2IntOpenHashMap leastDepths = new Long2IntOpenHashMap();
    private @Nullable VertexSet visited;
    private Batch input = Batch.EMPTY;
    private long source;
    private boolean fresh;
    private int depth;

    /** Where the steps from the vertex that is being expanded begin. */
    private int firstStep;

    private int mostSteps;

    public DepthFirst(PathQuery query, Execution run) {
        this.query = query;
        this.expansion = new Expansion(query.edges(), query.detail(), run);
        this.meter = run.meter();
        this.idLimit = run.graph().vertexIdLimit();
        this.bounded = query.max() < idLimit;
    }

    @Override
    public void start(Batch row, long from, long target) {
        if (target != NO_TARGET) {
            throw new IllegalArgumentException("a depth-first search has no target");
        }
        input = row;
        source = from;
        fresh = true;
    }

    @Override
    public boolean step(FoundPaths found) {
        if (!expansion.done()) {
            pushSteps();
        } else if (!ends.isEmpty()) {
            takeStep(found);
        } else if (fresh) {
            fresh = false;
            forget();
            depth = 0;
            reach(source, found);
        } else {
            return false;
        }
        return true;
    }

    private void forget() {
        if (visited != null) {
            visited.release();
        }
        visited = new VertexSet(idLimit, meter);
        meter.release((long) BYTES_PER_DEPTH * leastDepths.size());
        leastDepths = new Long2IntOpenHashMap();
        trail.clear();
    }

    private void takeStep(FoundPaths found) {
        long vertex = ends.popLong();
        depth = depths.popInt();
        EdgeRef edge = query.traced() ? edges.remove(edges.size() - 1) : null;
        if (isWorthReaching(vertex, depth)) {
            if (edge != null) {
                trail.subList(depth - 1, trail.size()).clear();
                trail.add(edge);
            }
            reach(vertex, found);
        }
    }

    private void reach(long vertex, FoundPaths found) {
        meter.visitVertices(1);
        meter.reachDepth(depth);
        if (Objects.requireNonNull(visited).add(vertex)) {
            meter.reserve(bounded ? BYTES_PER_DEPTH : 0);
            found.add(vertex, depth);
            if (query.traced()) {
                found.trace(List.copyOf(trail));
            }
        }
        if (bounded) {
            leastDepths.put(vertex, depth);
        }
        if (depth < query.max()) {
            firstStep = ends.size();
            expansion.start(new long[] {vertex}, null, 1);
        }
    }

    private void pushSteps() {
        int count = expansion.fillMatching(input);
        long[] neighbours = expansion.neighbours().bits();
        for (int i = 0; i < count; i++) {
            if (isWorthReaching(neighbours[i], depth + 1)) {
                ends.add(neighbours[i]);
                depths.add(depth + 1);
                if (query.traced()) {
                    edges.add(expansion.edge(i));
                }
            }
        }
        if (ends.size() > mostSteps) {
            meter.holdRows(ends.size());
            meter.holdFrontier(ends.size());
            meter.reserve((long) (query.traced() ? BYTES_PER_TRACED_STEP : BYTES_PER_STEP) * (ends.size() - mostSteps));
            mostSteps = ends.size();
        }
        if (expansion.done()) {
            // So that the vertex's first edge is tried first.
            LongArrays.reverse(ends.elements(), firstStep, ends.size());
            if (query.traced()) {
                Collections.reverse(edges.subList(firstStep, edges.size()));
            }
        }
    }

    private boolean isWorthReaching(long vertex, int at) {
        return !Objects.requireNonNull(visited).contains(vertex) || (bounded && at < leastDepths.get(vertex));
    }
}
