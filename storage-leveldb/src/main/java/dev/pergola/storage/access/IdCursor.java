package dev.pergola.storage.access;

import dev.pergola.storage.value.ValueVector;

/** Element IDs, a bounded amount of work at a time. Needs no closing. */
public interface IdCursor {
    /**
     * Appends up to {@code limit} IDs, as vertices or, for edges, as integers. It may append none and still have more.
     *
     * @return false once nothing more will follow what this call appended
     */
    boolean appendNext(ValueVector into, int limit);
}
