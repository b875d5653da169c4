package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import java.util.concurrent.CompletableFuture;

/** Where a started statement's outputs come from. Ask for one at a time, and for none after the last. */
interface Outputs {
    /** Blocks, and throws only {@link CodedException}. */
    Output awaitNext();

    CompletableFuture<Output> next();

    /** Safe on any thread. */
    void cancel(CodedException reason);

    /** A statement that was done as soon as it was started. */
    record Ready(Output output) implements Outputs {
        static final Ready NOTHING = new Ready(Output.NOTHING);

        @Override
        public Output awaitNext() {
            return output;
        }

        @Override
        public CompletableFuture<Output> next() {
            return CompletableFuture.completedFuture(output);
        }

        @Override
        public void cancel(CodedException reason) {}
    }
}
