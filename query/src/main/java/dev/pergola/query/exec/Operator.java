package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import org.jspecify.annotations.Nullable;

/** One step of one run. Serves one thread at a time. */
public interface Operator {
    /**
     * Does a bounded amount of work. An empty batch means that more is to come, and lets the caller yield.
     *
     * @return rows that are valid until the next call; or null at the end, after which it is not called again
     */
    @Nullable
    Batch next();
}
