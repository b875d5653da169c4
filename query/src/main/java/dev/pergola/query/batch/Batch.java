package dev.pergola.query.batch;

import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.VertexRef;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, with a column for each slot. A batch holds the columns that its maker added, and says which row of its
 * parent each of its rows came from. Any other column is gathered from the parents when it is first asked for, so a
 * value that nothing reads is never copied.
 *
 * <p>Its maker reuses it: a batch and its vectors are valid until the maker's next call, and are not to be changed.
 */
public final class Batch {
    /** Rows in an operator's first batch, so that a small {@code LIMIT} causes little work. */
    public static final int FIRST_SIZE = 128;

    /** The size that batches grow to. */
    public static final int FULL_SIZE = 1024;

    private static final @Nullable ValueVector[] NO_VECTORS = {};

    /** No rows. */
    public static final Batch EMPTY = new Batch();

    /** The row without columns that a query starts from. */
    public static final Batch ONE_ROW = new Batch().reset(1);

    private @Nullable Batch parent;
    private int @Nullable [] parentRows;
    private int size;
    private @Nullable ValueVector[] columns = NO_VECTORS;
    private @Nullable ValueVector[] spares = NO_VECTORS;
    private int[] composedRows = IntArrays.EMPTY_ARRAY;

    /** Rows with column i in {@code slots[i]}. */
    public static Batch of(int[] slots, ValueVector[] columns, int size) {
        Batch batch = new Batch().reset(size);
        for (int i = 0; i < slots.length; i++) {
            batch.put(slots[i], columns[i]);
        }
        return batch;
    }

    /** These rows with nothing but the column of slot i, in {@code slots[i]}. */
    public Batch movedTo(int[] slots) {
        Batch moved = new Batch().reset(size);
        for (int i = 0; i < slots.length && size > 0; i++) {
            moved.put(slots[i], column(i));
        }
        return moved;
    }

    public static int sizeAfter(int size) {
        return Math.min(FULL_SIZE, 2 * size);
    }

    /** Starts over with rows that have no parent. */
    public Batch reset(int newSize) {
        return reset(null, null, newSize);
    }

    /** Starts over with the given rows of a parent, or with its first rows if {@code rows} is null. */
    public Batch reset(@Nullable Batch newParent, int @Nullable [] rows, int newSize) {
        parent = newParent;
        parentRows = rows;
        size = newSize;
        Arrays.fill(columns, null);
        return this;
    }

    public int size() {
        return size;
    }

    public void put(int slot, ValueVector column) {
        columns = withRoomFor(slot, columns);
        columns[slot] = column;
    }

    /** The values of a slot. The vector may go on past this batch's size. */
    public ValueVector column(int slot) {
        int[] rows = null;
        Batch holder = this;
        ValueVector found = held(slot);
        while (found == null) {
            if (holder.parentRows != null) {
                rows = rows == null ? holder.parentRows : compose(rows, holder.parentRows);
            }
            holder = Objects.requireNonNull(holder.parent, "no step defines the slot");
            found = holder.held(slot);
        }
        if (rows == null) {
            return found;
        }
        ValueVector gathered = spare(slot);
        gathered.appendRows(found, rows, size);
        put(slot, gathered);
        return gathered;
    }

    /** Whether this batch or one that it comes from has the slot. */
    public boolean has(int slot) {
        return held(slot) != null || (parent != null && parent.has(slot));
    }

    public ValueVector[] columns(int[] slots) {
        ValueVector[] found = new ValueVector[slots.length];
        for (int i = 0; i < slots.length; i++) {
            found[i] = column(slots[i]);
        }
        return found;
    }

    /** The IDs in a slot that holds a vertex in every row. */
    public long[] vertices(int slot) {
        ValueVector column = column(slot);
        if (column.layout() == Layout.VERTICES) {
            return column.bits();
        }
        long[] ids = new long[size];
        Arrays.setAll(ids, row -> ((VertexRef) Objects.requireNonNull(column.get(row))).id());
        return ids;
    }

    private @Nullable ValueVector held(int slot) {
        return slot < columns.length ? columns[slot] : null;
    }

    private int[] compose(int[] rows, int[] next) {
        int[] composed = IntArrays.grow(composedRows, size, 0);
        for (int i = 0; i < size; i++) {
            composed[i] = next[rows[i]];
        }
        composedRows = composed;
        return composed;
    }

    private ValueVector spare(int slot) {
        spares = withRoomFor(slot, spares);
        ValueVector spare = spares[slot];
        if (spare == null) {
            spare = new ValueVector();
            spares[slot] = spare;
        }
        spare.clear();
        return spare;
    }

    private static @Nullable ValueVector[] withRoomFor(int slot, @Nullable ValueVector[] vectors) {
        if (slot < vectors.length) {
            return vectors;
        }
        @Nullable ValueVector[] grown = new ValueVector[Math.max(slot + 4, 2 * vectors.length)];
        System.arraycopy(vectors, 0, grown, 0, vectors.length);
        return grown;
    }
}
