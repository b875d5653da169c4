package dev.pergola.storage.keyspace.lsm;

import dev.pergola.storage.keyspace.KeyBatch;
import java.io.IOException;

/**
 * An engine's open handle, with no guard: a call after {@link #delete} crashes the JVM. The message of a failure that
 * is damage starts with "Corruption".
 */
public interface NativeStore {
    /** Atomic and synced. One thread calls at a time. */
    void write(KeyBatch batch) throws IOException;

    /** An iterator over the keys as they stand now. Any thread may call, at any time. */
    Cursor newCursor();

    /** Moves the write buffer into a table, beside writes. */
    void flush() throws IOException;

    /** Merges all levels, beside writes. */
    void compact() throws IOException;

    /** Checks every block of the live tables against its checksum, beside writes. */
    void verifyTables() throws IOException;

    /** Closes the store, once its cursors are deleted. */
    void delete();
}
