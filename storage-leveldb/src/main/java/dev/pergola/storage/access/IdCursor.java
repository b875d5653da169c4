package dev.pergola.storage.access;

import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;

/** Element IDs, a bounded amount of work at a time. Needs no closing. */
public interface IdCursor {
    IdCursor NONE = (into, limit) -> false;

    static IdCursor of(ElementKind kind, long id) {
        return (into, limit) -> {
            into.appendBits(layoutOf(kind), id);
            return false;
        };
    }

    static Layout layoutOf(ElementKind kind) {
        return kind == ElementKind.VERTEX ? Layout.VERTICES : Layout.INTEGERS;
    }

    /**
     * Appends up to {@code limit} IDs, as vertices or, for edges, as integers. It may append none and still have more.
     *
     * @return false once nothing more will follow what this call appended
     */
    boolean appendNext(ValueVector into, int limit);
}
