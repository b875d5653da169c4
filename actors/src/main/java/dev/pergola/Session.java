package dev.pergola;

import org.jspecify.annotations.Nullable;

/**
 * Runs texts one after another, and keeps the last {@code USE} and an open transaction between them. It serves one call
 * at a time; any thread may close it.
 *
 * <p>A transaction that spans calls takes its graph and snapshot at its first query. It is not run again: if it loses to
 * another, its {@code COMMIT} fails with {@code version_conflict}. One that goes unused for the idle limit is rolled back.
 */
public interface Session extends Statements, AutoCloseable {
    enum State {
        /** Statements commit one by one. */
        AUTO_COMMIT,
        IN_TRANSACTION,
        /**
         * The transaction failed or expired, and was rolled back. So that the rest of it cannot commit by accident,
         * statements are refused up to its {@code ROLLBACK} or {@code COMMIT}.
         */
        FAILED
    }

    State state();

    /** The graph of the last {@code USE}, or null. */
    @Nullable
    String graph();

    /** Rolls back an open transaction. Cursors that are open can still be read. */
    @Override
    void close();
}
