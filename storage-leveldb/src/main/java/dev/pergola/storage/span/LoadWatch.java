package dev.pergola.storage.span;

import org.jspecify.annotations.Nullable;

/**
 * Lets a thread's query look at its clock whenever a read goes to the disk. One call of a reader may load a page for each
 * of a thousand rows, and readers are shared by all the queries of a snapshot, so they cannot carry this themselves.
 */
public final class LoadWatch {
    private static final ThreadLocal<@Nullable Runnable> CURRENT = new ThreadLocal<>();

    private LoadWatch() {}

    /**
     * Has this thread run the check before each load. What it throws ends the read, and leaves the pages as they were.
     *
     * @return the check until now, which the caller puts back when its work is over
     */
    public static @Nullable Runnable swap(@Nullable Runnable check) {
        Runnable previous = CURRENT.get();
        CURRENT.set(check);
        return previous;
    }

    /** Runs the check. A reader calls it before a load, and in any other loop that may be long. */
    public static void check() {
        Runnable check = CURRENT.get();
        if (check != null) {
            check.run();
        }
    }
}
