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

    /** Calls made afterwards, also on open views, fail with {@code database_closed}. */
    @Override
    void close();
}
