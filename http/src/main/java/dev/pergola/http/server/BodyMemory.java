package dev.pergola.http.server;

import dev.pergola.http.wire.Problem;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.storage.error.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * Draws on the memory that queries share for a JSON body as it arrives, and for the values that it will become: a list of
 * small objects takes twenty times its text. One thread at a time.
 */
final class BodyMemory {
    /** Each request has this much to itself, so a small one neither touches the pool nor finds it empty. */
    private static final long OWN_BYTES = 64 * 1024;

    /** The buffer while it grows, its copy, and the text of the values. */
    private static final long WEIGHT_PER_BYTE = 4;

    private long needed;
    private long drawn;
    private boolean inText;
    private boolean escaped;
    private boolean refused;

    /** Returns false if there is no room for these bytes, or was none for earlier ones. */
    boolean add(byte[] bytes) {
        for (byte next : bytes) {
            needed += WEIGHT_PER_BYTE + weigh(next);
        }
        if (!refused && needed > drawn + OWN_BYTES) {
            refused = !MemoryPool.PROCESS.tryTake(needed - drawn);
            if (refused) {
                release();
            } else {
                drawn = needed;
            }
        }
        return !refused;
    }

    @Nullable
    Problem refusal() {
        long capacity = MemoryPool.PROCESS.capacity();
        if (!refused) {
            return null;
        } else if (needed > capacity) {
            return new Problem(
                    ErrorCode.BUDGET_EXCEEDED,
                    "The request body needs more than the " + capacity + " bytes of memory that all queries share."
                            + " Send the data in several parts, or give Java a larger heap (-Xmx).");
        }
        return new Problem(
                ErrorCode.OVERLOADED,
                "Other requests hold the memory that this one's body needs. Nothing was run. Try again, or give Java"
                        + " a larger heap (-Xmx).");
    }

    void release() {
        if (drawn > 0) {
            MemoryPool.PROCESS.giveBack(drawn);
        }
        drawn = 0;
    }

    /** The heap of the objects that a byte stands for. */
    private int weigh(byte next) {
        if (inText) {
            inText = escaped || next != '"';
            escaped = !escaped && next == '\\';
            return 0;
        }
        inText = next == '"';
        return switch (next) {
            case '{' -> 160;
            case '[' -> 80;
            case ':', '"' -> 40;
            case ',' -> 28;
            default -> 0;
        };
    }
}
