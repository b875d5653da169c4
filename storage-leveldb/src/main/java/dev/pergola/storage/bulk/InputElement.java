package dev.pergola.storage.bulk;

import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.value.Values;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/**
 * An element as a file gives it. An external ID is a {@link Long} or a {@link String}; 7 and {@code "7"} are one ID, and
 * {@code "007"} is another.
 */
public sealed interface InputElement {
    /** Where it was read: see {@link Findings#place}. */
    long place();

    PropertyMap properties();

    /**
     * A vertex that edges find by its external ID in each of the spaces.
     *
     * @param idProperty the property that gets a unique index on the first label, or {@code NameTable.UNKNOWN}
     */
    record NewVertex(
            long place, IntList labels, PropertyMap properties, Object id, List<IdSpace> spaces, int idProperty)
            implements InputElement {
        /** Roughly the bytes of heap that it holds. */
        long weight() {
            return properties.weight() + Values.weigh(id);
        }

        /** The same, with another form of its ID in the ID property. */
        NewVertex withId(Object stored) {
            return stored.equals(properties.get(idProperty))
                    ? this
                    : new NewVertex(place, labels, properties.with(idProperty, stored), id, spaces, idProperty);
        }
    }

    /** An edge between two external IDs. */
    record NewEdge(
            long place,
            int label,
            PropertyMap properties,
            IdSpace sourceSpace,
            Object source,
            IdSpace targetSpace,
            Object target)
            implements InputElement {}
}
