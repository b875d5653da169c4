package dev.pergola.storage.keyspace;

/**
 * Fills a fresh folder from sorted entries, far faster than writing batches. The folder is no keyspace until
 * {@link #finish} returns. Any call may fail with {@code disk_full}, after which the load can only be closed.
 */
public interface SortedLoad extends AutoCloseable {
    /**
     * Starts a run; any thread may. Runs may be started, filled and finished in any order and at the same time, but the
     * spans from their first keys to their last must not overlap.
     */
    Run newRun();

    /** Finishes the runs that are still open, which no thread may be filling, and makes the folder durable. */
    void finish();

    /** Whether {@link #finish} has succeeded. */
    boolean isFinished();

    /** Releases the folder, once no thread is filling a run. The files of an unfinished load are the caller's to delete. */
    @Override
    void close();

    /** Entries in strictly ascending key order. Serves one thread at a time. */
    interface Run extends EntrySink {
        default void add(byte[] key, byte[] value) {
            add(key, key.length, value, value.length);
        }

        /** Writes out what is buffered. A run may be empty. */
        void finish();

        /** How many bytes the run takes on disk. Exact once it is finished. */
        long bytes();
    }
}
