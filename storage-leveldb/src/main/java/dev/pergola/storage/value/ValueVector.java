package dev.pergola.storage.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A growing column of values. It stays primitive while every value that is not NULL has one kind, and turns to objects
 * otherwise. Serves one thread.
 */
public final class ValueVector {
    /** How the values are held. */
    public enum Layout {
        /** No value yet other than NULL. */
        NULLS,
        INTEGERS,
        /** The raw bits of each float. */
        FLOATS,
        /** 0 or 1. */
        BOOLEANS,
        /** Vertex IDs. */
        VERTICES,
        OBJECTS
    }

    private static final long[] NO_BITS = {};
    private static final boolean[] NO_NULLS = {};
    private static final @Nullable Object[] NO_OBJECTS = {};

    private Layout layout = Layout.NULLS;
    private long[] bits = NO_BITS;
    private @Nullable Object[] objects = NO_OBJECTS;
    /** For primitive layouts; rows past its end are not NULL. */
    private boolean[] nulls = NO_NULLS;

    private boolean hasNulls;
    private int size;

    public int size() {
        return size;
    }

    public Layout layout() {
        return layout;
    }

    /** False only if no row is NULL. */
    public boolean mayHaveNulls() {
        return hasNulls || layout == Layout.OBJECTS;
    }

    public boolean isNull(int row) {
        return layout == Layout.OBJECTS ? objects[row] == null : hasNulls && row < nulls.length && nulls[row];
    }

    /** The array behind a primitive layout, valid until the next append. NULL rows hold anything. */
    public long[] bits() {
        return bits;
    }

    public @Nullable Object get(int row) {
        if (layout == Layout.OBJECTS) {
            return objects[row];
        }
        return isNull(row) ? null : box(layout, bits[row]);
    }

    public void clear() {
        if (hasNulls) {
            Arrays.fill(nulls, 0, Math.min(size, nulls.length), false);
        }
        layout = Layout.NULLS;
        hasNulls = false;
        size = 0;
    }

    public void append(@Nullable Object value) {
        if (value == null) {
            appendNull();
        } else if (layout == Layout.OBJECTS) {
            appendObject(value);
        } else if (value instanceof Long number) {
            appendBits(Layout.INTEGERS, number);
        } else if (value instanceof Double number) {
            appendBits(Layout.FLOATS, Double.doubleToRawLongBits(number));
        } else if (value instanceof Boolean truth) {
            appendBits(Layout.BOOLEANS, truth ? 1 : 0);
        } else if (value instanceof VertexRef vertex) {
            appendBits(Layout.VERTICES, vertex.id());
        } else {
            turnToObjects();
            appendObject(value);
        }
    }

    public void appendNull() {
        if (layout == Layout.OBJECTS) {
            appendObject(null);
            return;
        }
        reserveBits(1);
        if (nulls.length <= size) {
            nulls = Arrays.copyOf(nulls, bits.length);
        }
        nulls[size++] = true;
        hasNulls = true;
    }

    /** Appends one value given in a primitive layout. */
    public void appendBits(Layout kind, long value) {
        if (accepts(kind)) {
            reserveBits(1);
            bits[size++] = value;
        } else {
            turnToObjects();
            appendObject(box(kind, value));
        }
    }

    /** Whether {@link #extend} may be called with this primitive layout. */
    public boolean accepts(Layout kind) {
        if (layout == Layout.NULLS) {
            layout = kind;
        }
        return layout == kind;
    }

    /** Adds rows that the caller fills in: the last {@code count} of {@link #size}, in the array returned. */
    public long[] extend(Layout kind, int count) {
        if (!accepts(kind)) {
            throw new IllegalStateException(layout + " cannot take " + kind);
        }
        reserveBits(count);
        size += count;
        return bits;
    }

    /** Appends the given rows of another vector. */
    public void appendRows(ValueVector source, int[] rows, int count) {
        if (count > 0 && !source.mayHaveNulls() && accepts(source.layout)) {
            int at = size;
            long[] from = source.bits;
            long[] to = extend(source.layout, count);
            for (int i = 0; i < count; i++) {
                to[at + i] = from[rows[i]];
            }
        } else {
            for (int i = 0; i < count; i++) {
                appendRow(source, rows[i]);
            }
        }
    }

    public void appendRow(ValueVector source, int row) {
        if (source.layout == Layout.OBJECTS) {
            append(source.objects[row]);
        } else if (source.isNull(row)) {
            appendNull();
        } else {
            appendBits(source.layout, source.bits[row]);
        }
    }

    /** The value that bits in a primitive layout stand for. */
    public static Object box(Layout kind, long value) {
        return switch (kind) {
            case INTEGERS -> Long.valueOf(value);
            case FLOATS -> Double.valueOf(Double.longBitsToDouble(value));
            case BOOLEANS -> Boolean.valueOf(value != 0);
            case VERTICES -> new VertexRef(value);
            case NULLS, OBJECTS -> throw new IllegalArgumentException(kind + " is not primitive");
        };
    }

    private void appendObject(@Nullable Object value) {
        if (size == objects.length) {
            objects = Arrays.copyOf(objects, Math.max(4, 2 * size));
        }
        objects[size++] = value;
    }

    private void reserveBits(int count) {
        if (size + count > bits.length) {
            bits = Arrays.copyOf(bits, Math.max(size + count, Math.max(4, 2 * bits.length)));
        }
    }

    private void turnToObjects() {
        if (layout == Layout.OBJECTS) {
            return;
        }
        if (objects.length < size) {
            objects = new Object[2 * size];
        }
        for (int row = 0; row < size; row++) {
            objects[row] = get(row);
        }
        layout = Layout.OBJECTS;
    }
}
