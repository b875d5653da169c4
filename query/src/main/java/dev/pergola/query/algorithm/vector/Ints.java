package dev.pergola.query.algorithm.vector;

import dev.pergola.query.budget.SpareArrays;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A vector of 32-bit numbers. */
public final class Ints extends Vector {
    private static final VarHandle ELEMENTS = MethodHandles.arrayElementVarHandle(int[].class);

    int[] array = {};

    Ints(Space space, Access access) {
        super(space, access, Integer.BYTES);
    }

    public int get(long index) {
        return file == null ? array[(int) index] : file.getInt(index * Integer.BYTES);
    }

    public void set(long index, int value) {
        if (file == null) {
            array[(int) index] = value;
        } else {
            file.setInt(index * Integer.BYTES, value);
        }
    }

    /** Atomically sets the number if it is as expected. */
    public boolean replace(long index, int expected, int value) {
        if (file == null) {
            return ELEMENTS.compareAndSet(array, (int) index, expected, value);
        } else if (get(index) != expected) {
            return false;
        }
        set(index, value);
        return true;
    }

    /** Sets numbers to a stretch of a buffer, each less the base. */
    public void write(long at, long[] values, int from, int count, long base) {
        if (file == null) {
            int[] target = array;
            for (int i = 0; i < count; i++) {
                target[(int) at + i] = (int) (values[from + i] - base);
            }
        } else {
            for (int i = 0; i < count; i++) {
                set(at + i, (int) (values[from + i] - base));
            }
        }
    }

    @Override
    long bits(long index) {
        return get(index);
    }

    @Override
    void setBits(long index, long bits) {
        set(index, (int) bits);
    }

    @Override
    void resizeArray(SpareArrays spares, int length) {
        array = spares.resize(array, length);
    }

    @Override
    void writeArrayTo(BlockFile target, int count) {
        for (int i = 0; i < count; i++) {
            target.setInt((long) i * Integer.BYTES, array[i]);
        }
    }
}
