package dev.pergola.query.aggregate;

import dev.pergola.storage.value.ValueVector;
import org.jspecify.annotations.Nullable;

/** The running state of one aggregate for groups numbered from 0. NULL values are passed over. */
public interface Accumulator {
    /** What the owner charges for each group; an accumulator charges only the objects that it keeps. */
    int BYTES_PER_GROUP = 64;

    /** Makes room for this many groups. It is called before they are used. */
    void grow(int groupCount);

    /** Adds the first {@code count} values, each to its group, or all to group 0 if there are no groups. */
    void add(ValueVector values, int @Nullable [] groups, int count);

    /** After the last value: does some of the work that is left before the results, and says whether that was all. */
    default boolean complete() {
        return true;
    }

    @Nullable
    Object result(int group);

    /** Gives back the memory that it charged. */
    default void release() {}
}
