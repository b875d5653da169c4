package dev.pergola.write;

import org.jspecify.annotations.Nullable;

/** A vertex or an edge that a mutation is about: a stored one, or that of an earlier mutation in the batch. */
public sealed interface Ref {
    /** The element with this ID, at whatever version. */
    static Ref of(long id) {
        return new Stored(id, null);
    }

    /** The element with this ID. If it is at another version, the write fails with {@code version_conflict}. */
    static Ref of(long id, long expectedVersion) {
        return new Stored(id, expectedVersion);
    }

    record Stored(long id, @Nullable Long expectedVersion) implements Ref {}

    /** The element of the mutation at this position. */
    record Earlier(int position) implements Ref {}
}
