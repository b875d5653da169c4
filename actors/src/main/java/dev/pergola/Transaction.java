package dev.pergola;

import java.util.function.LongConsumer;

/**
 * Statements and typed calls that commit together, and see one snapshot with their own changes. It takes one call at a
 * time, and only until its body returns. A call that fails rolls it back, even if the body catches the failure. The
 * results of its cursors are held in memory.
 */
public interface Transaction extends GraphReads, GraphWrites {
    /**
     * Has the action run once, on the body's thread, if this run of the body commits. It is given the sequence number of
     * the commit, or of the snapshot if nothing was changed. What it throws reaches the caller, and undoes nothing.
     */
    void afterCommit(LongConsumer action);
}
