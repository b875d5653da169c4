package dev.pergola.storage.keyspace.lsm;

import java.io.Closeable;
import java.io.IOException;

/** Writes one table file from ascending keys. Serves one thread at a time. */
public interface TableSink extends Closeable {
    /** {@code shared} is how many bytes the key has in common with {@code previous}, the key before it. */
    void add(Output previous, int shared, byte[] key, int keyLength, byte[] value, int valueLength) throws IOException;

    /** The file's size, a block or two behind until {@link #finish}. */
    long size();

    /** Writes the rest of the file, which is durable only after {@link #sync}. */
    void finish(Output lastKey) throws IOException;

    void sync() throws IOException;
}
