package dev.pergola.query.path;

import dev.pergola.query.batch.Batch;
import org.jspecify.annotations.Nullable;

/** Finds paths from a vertex in each row of a batch, in bounded steps, and in the same order on every run. */
public interface PathSearch {
    /** Starts on new rows. With targets, a row's paths must end at its target. */
    void start(Batch rows, long[] sources, long @Nullable [] targets);

    /** Takes one step, which may find nothing. Returns false if there was none left to take. */
    boolean step(FoundPaths found);
}
