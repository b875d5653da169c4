package dev.pergola.storage.value;

import java.util.AbstractList;
import java.util.Collection;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A list of floats without a box for each, as a vector is read from disk. It takes its array over. Immutable. */
public final class FloatList extends AbstractList<Double> implements RandomAccess {
    /** Shorter lists are ordinary ones. A list of this length never lies in a page, whatever its class. */
    public static final int LEAST_SIZE = 32;

    private final double[] items;

    public FloatList(double[] items) {
        this.items = items;
    }

    /** Null unless the list is long enough, and all its items are floats. */
    public static @Nullable FloatList of(Collection<?> list) {
        if (list instanceof FloatList floats) {
            return floats;
        } else if (list.size() < LEAST_SIZE || !isFloat(list.iterator().next())) {
            return null;
        }
        double[] items = new double[list.size()];
        int size = 0;
        for (Object item : list) {
            if (!isFloat(item)) {
                return null;
            }
            items[size++] = ((Number) item).doubleValue();
        }
        return new FloatList(items);
    }

    public double at(int position) {
        return items[position];
    }

    @Override
    public Double get(int position) {
        return items[position];
    }

    @Override
    public int size() {
        return items.length;
    }

    private static boolean isFloat(@Nullable Object item) {
        return item instanceof Double || item instanceof Float;
    }
}
