package dev.pergola.storage.graph;

import static java.util.Objects.requireNonNull;

import dev.pergola.storage.model.ElementRecord;
import org.jspecify.annotations.Nullable;

/**
 * One element before and after. One of the two is null if it is created or deleted.
 *
 * @param encoded the record of {@code after}, or empty
 */
@SuppressWarnings("ArrayRecordComponent")
record ElementChange(
        @Nullable ElementRecord before, @Nullable ElementRecord after, byte[] encoded) {
    /** The element as it now is or, if it is deleted, as it last was. */
    ElementRecord element() {
        return after != null ? after : requireNonNull(before);
    }

    boolean createsOrDeletes() {
        return before == null || after == null;
    }
}
