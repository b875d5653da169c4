package dev.pergola.storage.keyspace.lsm;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One native iterator, which verifies checksums. Nothing that it gives counts until {@link #checkStatus} has passed.
 * Serves one thread, and must not be used after {@link #delete}.
 */
public interface Cursor {
    /** Moves to the first key at or after the target and returns it, or null if there is none. */
    byte @Nullable [] seek(byte[] target);

    /** Moves from a key to the next and returns it, or null if there is none. */
    byte @Nullable [] next();

    /** The value of the key that the cursor is on. */
    byte[] value();

    /** Throws any failure since the last seek. */
    void checkStatus() throws IOException;

    void delete();
}
