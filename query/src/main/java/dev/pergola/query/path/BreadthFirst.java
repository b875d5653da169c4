package dev.pergola.query.path;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.VertexSet;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.storage.value.EdgeRef;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A breadth-first search from one vertex, a batch of edges at a time, in O(V + E).
 *
 * <p>A lower bound on the length is met by forgetting what has been visited before each of that many levels. Each of
 * those then holds all the ends of walks of exactly its depth, and the search proper starts from the last of them.
 */
final class BreadthFirst {
    /** The vertices first reached at one depth and, if traced, how each was reached from the level before. */
    private static final class Level {
        @Nullable
        Level previous;

        long[] vertices = LongArrays.EMPTY_ARRAY;
        int[] parents = IntArrays.EMPTY_ARRAY;
        long[] edgeIds = LongArrays.EMPTY_ARRAY;
        int[] edgeLabels = IntArrays.EMPTY_ARRAY;
        int size;
    }

    private final Expansion expansion;
    private final boolean traced;
    private final long idLimit;
    private final Meter meter;

    private Batch outer = Batch.EMPTY;
    private @Nullable VertexSet visited;
    private Level level = new Level();
    private int depth;
    private int[] fresh = IntArrays.EMPTY_ARRAY;
    private long reserved;
    private long reservedForFrontier;

    BreadthFirst(PathQuery query, EdgeChoice edges, Execution run) {
        this.expansion = new Expansion(edges, query.detail(), run);
        this.traced = query.traced();
        this.idLimit = run.graph().vertexIdLimit();
        this.meter = run.meter();
    }

    /** Starts over with a level of one vertex. The edges' conditions may read the given row. */
    void start(long source, Batch row) {
        outer = row;
        depth = 0;
        meter.release(reserved);
        reserved = 0;
        reservedForFrontier = 0;
        level = new Level();
        makeRoom(1);
        level.vertices[level.size++] = source;
        forgetVisited().add(source);
        meter.visitVertices(1);
    }

    int depth() {
        return depth;
    }

    /** The vertices of the deepest level. */
    long[] vertices() {
        return level.vertices;
    }

    int size() {
        return level.size;
    }

    boolean hasVisited(long vertex) {
        return Objects.requireNonNull(visited).contains(vertex);
    }

    /** Makes the deepest level the frontier, and starts an empty one after it. */
    void beginLevel(boolean forget) {
        meter.holdFrontier(level.size);
        expansion.start(level.vertices, null, level.size);
        Level next = new Level();
        if (traced) {
            next.previous = level;
        } else {
            meter.release(reservedForFrontier);
            reserved -= reservedForFrontier;
            reservedForFrontier = reserved;
        }
        level = next;
        depth++;
        if (forget) {
            forgetVisited();
        }
    }

    /** Lets the level that has just been begun leave out the vertices that are not among these. */
    void wantOnly(LongList wanted) {
        expansion.wantOnly(wanted);
    }

    boolean levelDone() {
        return expansion.done();
    }

    /** Adds to the deepest level what the next batch of edges reaches for the first time. */
    void expand() {
        int count = expansion.fillMatching(outer);
        long[] neighbours = expansion.neighbours().bits();
        fresh = IntArrays.grow(fresh, count, 0);
        int freshCount = Objects.requireNonNull(visited).addAll(neighbours, count, fresh);
        meter.visitVertices(freshCount);
        makeRoom(freshCount);
        long[] vertices = level.vertices;
        int at = level.size;
        for (int i = 0; i < freshCount; i++) {
            vertices[at + i] = neighbours[fresh[i]];
        }
        for (int i = 0; traced && i < freshCount; i++) {
            level.parents[at + i] = expansion.origins()[fresh[i]];
            level.edgeIds[at + i] = expansion.edgeId(fresh[i]);
            level.edgeLabels[at + i] = expansion.signedLabel(fresh[i]);
        }
        level.size += freshCount;
    }

    /** Drops the deepest level's vertices so far, for a level that will not be expanded. They stay visited. */
    void dropVertices() {
        level.size = 0;
    }

    /** Drops the vertices of a whole, untraced level that are not worth expanding. They stay visited. */
    void retain(LongPredicate wanted) {
        meter.work(level.size);
        int kept = 0;
        for (int i = 0; i < level.size; i++) {
            if (wanted.test(level.vertices[i])) {
                level.vertices[kept++] = level.vertices[i];
            }
        }
        level.size = kept;
    }

    /** The edges from the source to a vertex of the deepest level. */
    EdgeRef[] edgesTo(int lastPosition) {
        EdgeRef[] edges = new EdgeRef[depth];
        Level current = level;
        int position = lastPosition;
        for (int i = depth - 1; i >= 0; i--) {
            Level previous = Objects.requireNonNull(current.previous);
            int parent = current.parents[position];
            edges[i] = Expansion.edge(
                    current.edgeIds[position],
                    current.edgeLabels[position],
                    previous.vertices[parent],
                    current.vertices[position]);
            position = parent;
            current = previous;
        }
        return edges;
    }

    private VertexSet forgetVisited() {
        if (visited != null) {
            visited.release();
        }
        visited = new VertexSet(idLimit, meter);
        return visited;
    }

    private void makeRoom(int count) {
        int capacity = level.vertices.length;
        if (level.size + count > capacity) {
            meter.holdRows((long) level.size + count);
            int grown = Math.max(level.size + count, 2 * capacity);
            long bytes = (capacity == 0 ? 112 : 0) + (traced ? 28L : 12L) * (grown - capacity);
            meter.reserve(bytes);
            reserved += bytes;
            level.vertices = Arrays.copyOf(level.vertices, grown);
            if (traced) {
                level.parents = Arrays.copyOf(level.parents, grown);
                level.edgeIds = Arrays.copyOf(level.edgeIds, grown);
                level.edgeLabels = Arrays.copyOf(level.edgeLabels, grown);
            }
        }
    }
}
