package dev.pergola.query.path;

import dev.pergola.query.batch.Batch;

/** Finds the paths from one vertex after another, in bounded steps, and in the same order on every run. */
public interface PathSearch {
    /** No vertex has this ID. */
    long NO_TARGET = 0;

    /** Starts over, for paths that end at the target if there is one. Conditions may read the batch's only row. */
    void start(Batch row, long source, long target);

    /** Takes one step, which may find nothing. Returns false if there is none left to take. */
    boolean step(FoundPaths found);
}
