package dev.pergola.storage.model;

import dev.pergola.storage.value.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An element's properties, in order of their IDs. Immutable. A NULL property is one that is not there. */
public final class PropertyMap {
    public static final PropertyMap EMPTY = new PropertyMap(new int[0], new Object[0]);

    private final int[] ids;
    private final Object[] values;

    private PropertyMap(int[] ids, Object[] values) {
        this.ids = ids;
        this.values = values;
    }

    /** Copies distinct IDs, in any order, and their values. NULL values are left out. */
    public static PropertyMap of(int[] ids, @Nullable Object[] values) {
        int[] keptIds = new int[ids.length];
        Object[] keptValues = new Object[ids.length];
        int size = 0;
        for (int i = 0; i < ids.length; i++) {
            Object value = values[i];
            if (value != null) {
                int at = size++;
                for (; at > 0 && keptIds[at - 1] > ids[i]; at--) {
                    keptIds[at] = keptIds[at - 1];
                    keptValues[at] = keptValues[at - 1];
                }
                keptIds[at] = ids[i];
                keptValues[at] = value;
            }
        }
        return size == ids.length
                ? new PropertyMap(keptIds, keptValues)
                : new PropertyMap(Arrays.copyOf(keptIds, size), Arrays.copyOf(keptValues, size));
    }

    public int size() {
        return ids.length;
    }

    public int idAt(int position) {
        return ids[position];
    }

    public Object valueAt(int position) {
        return values[position];
    }

    public @Nullable Object get(int id) {
        int position = Arrays.binarySearch(ids, id);
        return position < 0 ? null : values[position];
    }

    /** These properties with one set, or removed if the value is NULL. */
    public PropertyMap with(int id, @Nullable Object value) {
        int found = Arrays.binarySearch(ids, id);
        int position = found < 0 ? ids.length : found;
        int size = Math.max(ids.length, position + 1);
        int[] newIds = Arrays.copyOf(ids, size);
        @Nullable Object[] newValues = Arrays.copyOf(values, size);
        newIds[position] = id;
        newValues[position] = value;
        return of(newIds, newValues);
    }

    /** These properties, with each of the others set. */
    public PropertyMap withAll(PropertyMap others) {
        int[] newIds = new int[ids.length + others.ids.length];
        @Nullable Object[] newValues = new Object[newIds.length];
        for (int own = 0, other = 0, next = 0; next < newIds.length; next++) {
            if (other == others.ids.length || (own < ids.length && ids[own] <= others.ids[other])) {
                boolean replaced = other < others.ids.length && ids[own] == others.ids[other];
                newIds[next] = ids[own];
                newValues[next] = replaced ? null : values[own];
                own++;
            } else {
                newIds[next] = others.ids[other];
                newValues[next] = others.values[other++];
            }
        }
        return of(newIds, newValues);
    }

    /** Roughly the bytes of heap that these properties hold. */
    public long weight() {
        long weight = 56;
        for (Object value : values) {
            weight += 8 + Values.weigh(value);
        }
        return weight;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PropertyMap map && Arrays.equals(ids, map.ids) && Arrays.equals(values, map.values);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(ids) + Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return Arrays.toString(ids) + "=" + Arrays.toString(values);
    }
}
