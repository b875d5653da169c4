package dev.pergola.query.batch;

import dev.pergola.query.budget.Meter;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.VertexRef;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Picks the rows whose key it has not met before. A key of one vertex costs as little as one bit. */
public final class DistinctRows {
    private final GroupTable table;
    private final LongSupplier vertexIdLimit;
    private final Meter meter;
    private @Nullable VertexSet vertices;
    private int[] picked = IntArrays.EMPTY_ARRAY;

    public DistinctRows(int width, LongSupplier vertexIdLimit, Meter meter) {
        this.table = new GroupTable(width, 0, meter);
        this.vertexIdLimit = vertexIdLimit;
        this.meter = meter;
    }

    /** Returns how many of the first {@code count} rows are new; {@link #picked} lists them. The
     * rows whose key there is no more memory for are added to {@code undecided}, as will be all later ones with that key. */
    public int pick(ValueVector[] key, int count, IntList undecided) {
        picked = IntArrays.grow(picked, count, 0);
        meter.work(count);
        Layout single = key.length == 1 ? key[0].layout() : Layout.NULLS;
        if (single == Layout.VERTICES && !key[0].mayHaveNulls()) {
            return vertices().addAll(key[0].bits(), count, picked);
        }
        boolean mayBeVertex = single == Layout.VERTICES || single == Layout.OBJECTS;
        int[] groups = table.findAll(key, count);
        int pickedCount = 0;
        for (int row = 0; row < count; row++) {
            if (groups[row] != GroupTable.ABSENT) {
                continue;
            }
            int known = table.size();
            Object value = mayBeVertex ? key[0].get(row) : null;
            if (value instanceof VertexRef vertex) {
                picked[pickedCount] = row;
                pickedCount += vertices().add(vertex.id()) ? 1 : 0;
                continue;
            }
            int group = table.findOrAddUnlessFull(key, row);
            if (group == known) {
                picked[pickedCount++] = row;
            } else if (group == GroupTable.ABSENT) {
                undecided.add(row);
            }
        }
        return pickedCount;
    }

    public int[] picked() {
        return picked;
    }

    /** Gives the memory back. No more rows may follow. */
    public void release() {
        table.keys().release();
        if (vertices != null) {
            vertices.release();
            vertices = null;
        }
    }

    private VertexSet vertices() {
        if (vertices == null) {
            vertices = new VertexSet(vertexIdLimit.getAsLong(), meter);
        }
        return vertices;
    }
}
