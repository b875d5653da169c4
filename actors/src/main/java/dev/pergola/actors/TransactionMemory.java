package dev.pergola.actors;

import dev.pergola.query.budget.MemoryPool;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.MemoryAccount;

/** Draws a transaction's memory from the pool that queries share, so that no number of writers can exhaust the heap. */
final class TransactionMemory implements MemoryAccount {
    private static final long LIMIT = Runtime.getRuntime().maxMemory() / 4;

    /** Each transaction has this much to itself, so a small one neither touches the pool nor finds it empty. */
    private static final long OWN_BYTES = 64 * 1024;

    private long held;
    private long drawn;

    @Override
    public void charge(long bytes) {
        long wanted = held + bytes;
        if (wanted > LIMIT) {
            throw new CodedException(
                    ErrorCode.BUDGET_EXCEEDED,
                    "The transaction needs more than " + LIMIT + " bytes of memory, a quarter of the heap, so nothing"
                            + " was written. Split the work into smaller transactions, use an import, or give Java a"
                            + " larger heap (-Xmx).");
        } else if (wanted > drawn + OWN_BYTES) {
            if (!MemoryPool.PROCESS.tryTake(wanted - drawn)) {
                throw new CodedException(
                        ErrorCode.OVERLOADED,
                        "Running queries and transactions hold the " + MemoryPool.PROCESS.capacity() + " bytes of"
                                + " memory that they share, so nothing was written. Try again, or give Java a larger"
                                + " heap (-Xmx).");
            }
            drawn = wanted;
        }
        held = wanted;
    }

    @Override
    public void close() {
        if (drawn > 0) {
            MemoryPool.PROCESS.giveBack(drawn);
        }
        drawn = 0;
        held = 0;
    }
}
