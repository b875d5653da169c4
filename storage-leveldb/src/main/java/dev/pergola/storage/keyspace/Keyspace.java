package dev.pergola.storage.keyspace;

/** Keys in unsigned byte order. One thread writes at a time; any thread may take views. */
public interface Keyspace extends AutoCloseable {
    /**
     * Applies the batch atomically and returns once it is on disk. {@code disk_full} means that nothing was written;
     * after {@code commit_outcome_unknown} every write is refused until the keyspace is reopened.
     */
    void write(KeyBatch batch);

    /** The keys as they stand now. The caller closes the view; it pins files until then. */
    KeyView view();

    /**
     * Moves what has been written so far from the log into a table, so that the next open need not replay it. Reads and
     * writes go on.
     */
    void checkpoint();

    /**
     * Rewrites the files without what has been overwritten or deleted, beside reads and writes. Fails with
     * {@code disk_full} before it starts, or with {@code corrupt_store} if it meets a damaged block, which stays as it
     * is. Closing waits for it.
     */
    void compact();

    /**
     * Reads every block of every file from the disk, past any cache, and fails with {@code corrupt_store} at a damaged
     * one. Reads go on, and writes wait only while the log is read. Closing waits for it.
     */
    void verifyFiles();

    /** Calls made afterwards, also on open views, fail with {@code database_closed}. */
    @Override
    void close();
}
