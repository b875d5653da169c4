package dev.pergola.query.path;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The paths that a search has found since they were last taken, by column. */
public final class FoundPaths {
    private static final int ENOUGH_BYTES = 1 << 16;

    private final boolean measured;
    private final boolean reversed;
    private final Meter meter;
    private final ValueVector ends = new ValueVector();
    private final ValueVector lengths = new ValueVector();
    private final ValueVector edgeLists = new ValueVector();
    private int[] rows = IntArrays.EMPTY_ARRAY;
    private long reserved;

    /**
     * Starts empty.
     *
     * @param measured whether the lengths are wanted
     * @param reversed whether the search runs from the pattern's last vertex to its first
     */
    public FoundPaths(boolean measured, boolean reversed, Meter meter) {
        this.measured = measured;
        this.reversed = reversed;
        this.meter = meter;
    }

    public int size() {
        return ends.size();
    }

    /** Whether these paths are worth a batch. */
    public boolean enough() {
        return size() >= Batch.FIRST_SIZE || reserved > ENOUGH_BYTES;
    }

    /** For each path, the row that it was found for. */
    public int[] rows() {
        return rows;
    }

    public ValueVector ends() {
        return ends;
    }

    public ValueVector lengths() {
        return lengths;
    }

    /** Each path's edges in the pattern's order, if the search was traced. */
    public ValueVector edgeLists() {
        return edgeLists;
    }

    public void clear() {
        ends.clear();
        lengths.clear();
        edgeLists.clear();
        meter.release(reserved);
        reserved = 0;
    }

    void add(int row, long end, int length) {
        int at = extend(1, length);
        rows[at] = row;
        ends.bits()[at] = end;
    }

    /** Adds paths of one row. */
    void add(int row, long[] vertices, int from, int count, int length) {
        int at = extend(count, length);
        Arrays.fill(rows, at, at + count, row);
        System.arraycopy(vertices, from, ends.bits(), at, count);
    }

    /** Adds a path for each of the first {@code count} rows and vertices. */
    void add(int[] pathRows, long[] vertices, int count, int length) {
        int at = extend(count, length);
        System.arraycopy(pathRows, 0, rows, at, count);
        System.arraycopy(vertices, 0, ends.bits(), at, count);
    }

    /** Gives the next path its edges, in the order of the search. */
    void trace(EdgeRef[] edges) {
        long bytes = 64 + 48L * edges.length;
        meter.reserve(bytes);
        meter.work(edges.length);
        reserved += bytes;
        List<EdgeRef> list = Arrays.asList(edges);
        if (reversed) {
            Collections.reverse(list);
        }
        edgeLists.append(Collections.unmodifiableList(list));
    }

    private int extend(int count, int length) {
        meter.findPaths(count);
        int at = size();
        rows = IntArrays.grow(rows, at + count);
        ends.extend(Layout.VERTICES, count);
        if (measured) {
            Arrays.fill(lengths.extend(Layout.INTEGERS, count), at, at + count, length);
        }
        return at;
    }
}
