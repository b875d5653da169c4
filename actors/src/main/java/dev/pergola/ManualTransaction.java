package dev.pergola;

import dev.pergola.actors.Failures;
import java.util.OptionalLong;

/** A transaction that its owner ends. It is rolled back at its timeout, or if it goes unused for the idle limit. */
public interface ManualTransaction extends Transaction, AutoCloseable {
    /** Ends it, and returns the sequence number of the commit. If it loses to another, that is {@code version_conflict}. */
    default long commit() {
        return tryCommit().orElseThrow(() -> new PergolaException(Failures.lost()));
    }

    /** Like {@link #commit}, but empty if it loses. */
    OptionalLong tryCommit();

    /**
     * After a commit that lost and before {@link #close}, begins another on the newest snapshot, within the same timeout. The third has the graph
     * to itself and cannot lose.
     */
    ManualTransaction retry();

    /** Rolls back, unless it has ended. */
    @Override
    void close();
}
