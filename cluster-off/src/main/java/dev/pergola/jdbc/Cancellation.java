package dev.pergola.jdbc;

import org.jspecify.annotations.Nullable;

/** Lets one thread cancel the blocking call of another, by an interrupt that does not outlast the call. */
final class Cancellation {
    private @Nullable Thread caller;
    private boolean interrupted;

    synchronized void enter() {
        caller = Thread.currentThread();
    }

    synchronized void leave() {
        caller = null;
        if (interrupted) {
            interrupted = false;
            boolean unused = Thread.interrupted();
        }
    }

    synchronized void cancel() {
        if (caller != null) {
            interrupted = true;
            caller.interrupt();
        }
    }
}
