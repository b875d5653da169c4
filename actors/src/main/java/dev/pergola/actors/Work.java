package dev.pergola.actors;

import dev.pergola.storage.graph.Snapshot;

/**
 * One statement, run a slice at a time by whoever holds it: first perhaps its caller, then a {@link Traversal}. Serves
 * one thread at a time, except for {@link #cancel}. It has {@linkplain OpenGraph#enter entered} its graph.
 */
interface Work extends AutoCloseable {
    /** Works for about so long. After the last output or a failure, only {@link #close} may follow. */
    Step advance(long nanos);

    OpenGraph graph();

    /** Hands over a counted reference, which a lease then keeps until the work is closed. Called at most once. */
    default Snapshot snapshotForLease() {
        return graph().store().acquire();
    }

    /** Ends any wait, and makes {@link #advance} fail with {@code cancelled}, unless the writer has already begun. */
    void cancel();

    /** Frees all that the work holds, and leaves its graph. Called once. */
    @Override
    void close();
}
