package dev.pergola.query.spill;

import dev.pergola.query.batch.Batch;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of each key into one row as wide as they are, in the order that the keys first appear. A column after
 * those that it knows has the value of the key's first row.
 */
public interface Reduction {
    /** Takes at least one row, and returns those results that are complete already. */
    Batch add(Batch rows);

    /** After the last row: some of the other results, or none yet; null at the end. */
    @Nullable
    Batch next();
}
