package dev.pergola.query.algorithm.vector;

import dev.pergola.query.budget.SpareArrays;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A vector of 64-bit integers, or of floats as their bits. */
public final class Longs extends Vector {
    private static final VarHandle ELEMENTS = MethodHandles.arrayElementVarHandle(long[].class);

    private long[] array = {};

    Longs(Space space, Access access) {
        super(space, access, Long.BYTES);
    }

    public long get(long index) {
        return file == null ? array[(int) index] : file.getLong(index * Long.BYTES);
    }

    public void set(long index, long value) {
        if (file == null) {
            array[(int) index] = value;
        } else {
            file.setLong(index * Long.BYTES, value);
        }
    }

    public double getFloat(long index) {
        return Double.longBitsToDouble(get(index));
    }

    public void setFloat(long index, double value) {
        set(index, Double.doubleToRawLongBits(value));
    }

    /** Adds atomically. */
    public void add(long index, long amount) {
        if (file == null) {
            ELEMENTS.getAndAdd(array, (int) index, amount);
        } else {
            set(index, get(index) + amount);
        }
    }

    /** Reads the numbers at a stretch of indexes. */
    public void gather(Ints indexes, long from, int count, long[] into) {
        if (file == null && indexes.file == null) {
            long[] numbers = array;
            int[] places = indexes.array;
            for (int i = 0; i < count; i++) {
                into[i] = numbers[places[(int) from + i]];
            }
        } else {
            for (int i = 0; i < count; i++) {
                into[i] = get(indexes.get(from + i));
            }
        }
    }

    public void append(long value) {
        grow(size() + 1);
        set(size() - 1, value);
    }

    public void fill(long value) {
        for (long i = 0; i < size(); i++) {
            set(i, value);
        }
    }

    /** Sets numbers to a stretch of a buffer. */
    public void write(long at, long[] values, int from, int count) {
        if (file == null) {
            System.arraycopy(values, from, array, (int) at, count);
        } else {
            for (int i = 0; i < count; i++) {
                set(at + i, values[from + i]);
            }
        }
    }

    @Override
    long bits(long index) {
        return get(index);
    }

    @Override
    void setBits(long index, long bits) {
        set(index, bits);
    }

    @Override
    void resizeArray(SpareArrays spares, int length) {
        array = spares.resize(array, length);
    }

    @Override
    void writeArrayTo(BlockFile target, int count) {
        for (int i = 0; i < count; i++) {
            target.setLong((long) i * Long.BYTES, array[i]);
        }
    }
}
