package dev.pergola;

/**
 * Reads and statements that all see one snapshot, whatever is committed meanwhile. Thread-safe. One that goes unused for
 * the idle limit loses its snapshot, and later calls fail with {@code timeout}.
 */
public interface ReadSession extends GraphReads, AutoCloseable {
    /** The last commit that it sees. */
    long sequence();

    /** Refuses new calls. Cursors that are open keep the snapshot, and can be read to their end. */
    @Override
    void close();
}
