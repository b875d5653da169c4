package dev.pergola.query.load.table;

import org.jspecify.annotations.Nullable;

/** Makes a value of a cell's characters. It has no state, so any thread may call it, ahead of need. */
@FunctionalInterface
public interface CellReader {
    /** The value of text that is not empty, or null if it has none of this type. */
    @Nullable
    Object read(char[] chars, int from, int until);
}
