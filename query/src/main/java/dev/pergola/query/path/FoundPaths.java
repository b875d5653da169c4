package dev.pergola.query.path;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.Int2ObjectArrayMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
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
    private final Int2ObjectMap<ValueVector> others = new Int2ObjectArrayMap<>();
    private int[] rows = IntArrays.EMPTY_ARRAY;
    private int row;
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

    /** Says which row the next paths are for. */
    public void serve(int position) {
        row = position;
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

    /** The values that were {@linkplain #bind bound} to a slot. */
    public ValueVector column(Slot slot) {
        return others.computeIfAbsent(slot.index(), index -> new ValueVector());
    }

    /** Gives the next path a value for one more slot, which holds this many elements. */
    public void bind(Slot slot, Object value, int elements) {
        hold(elements);
        column(slot).append(value);
    }

    public void clear() {
        others.values().forEach(ValueVector::clear);
        ends.clear();
        lengths.clear();
        edgeLists.clear();
        meter.release(reserved);
        reserved = 0;
    }

    public void add(long end, int length) {
        int at = extend(1, length);
        ends.bits()[at] = end;
    }

    void add(long[] vertices, int from, int count, int length) {
        int at = extend(count, length);
        System.arraycopy(vertices, from, ends.bits(), at, count);
    }

    /** Gives the next path its edges, in the order of the search. */
    public void trace(EdgeRef[] edges) {
        List<EdgeRef> list = Arrays.asList(edges);
        if (reversed) {
            Collections.reverse(list);
        }
        trace(Collections.unmodifiableList(list));
    }

    /** Gives the next path its edges, in the order of the pattern. */
    public void trace(List<EdgeRef> edges) {
        hold(edges.size());
        edgeLists.append(edges);
    }

    private void hold(int elements) {
        long bytes = 64 + 48L * elements;
        meter.reserve(bytes);
        meter.work(elements);
        reserved += bytes;
    }

    private int extend(int count, int length) {
        meter.findPaths(count);
        int at = size();
        rows = IntArrays.grow(rows, at + count);
        Arrays.fill(rows, at, at + count, row);
        ends.extend(Layout.VERTICES, count);
        if (measured) {
            Arrays.fill(lengths.extend(Layout.INTEGERS, count), at, at + count, length);
        }
        return at;
    }
}
