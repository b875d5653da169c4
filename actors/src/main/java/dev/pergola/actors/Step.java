package dev.pergola.actors;

import java.util.concurrent.CompletableFuture;

/** Where a slice of {@link Work} stopped. */
sealed interface Step permits Output, Step.Unfinished, Step.Waiting {
    /** The slice ran out. */
    enum Unfinished implements Step {
        INSTANCE
    }

    /** There is nothing to do until the future completes, or {@code nanos} have passed. */
    record Waiting(CompletableFuture<?> until, long nanos) implements Step {
        static final long FOREVER = Long.MAX_VALUE;
    }
}
