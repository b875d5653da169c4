package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.graph.GraphStore;

/** A long change that a graph's writer makes a bounded step at a time, between commits. It makes one at a time. */
interface SteppedWrite {
    /** Runs on the writer when the change's turn has come. */
    interface Starter {
        SteppedWrite start(GraphStore store);
    }

    /** Returns whether it is done. If it throws, it is not stepped again. */
    boolean step();

    /** Its caller has given up. A change that can be undone does that in its next steps, and then throws the reason. */
    default void abandon(CodedException reason) {}
}
