package dev.pergola.storage.access;

import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.model.Schema;

/** The changes of one transaction on the tables. Keeping their constraints, unique keys apart, is the caller's job. */
public interface TableWriter extends GraphWriter {
    /**
     * Takes on the names, indexes and catalog of a schema that was made from {@code reader().schema()}. New indexes must
     * be ready, and are filled here. The rows of a table that is gone, and the keys of an index that is being dropped,
     * are removed after the commit. If this fails, the transaction must not be committed.
     */
    void define(Schema changed);

    /** How often an identity column's counter was drawn from before this. A rollback does not take it back. */
    long draw(int counter);

    /** Adds to what {@link #takeCounts} gives, which on the tables is nothing else. */
    void countRows(ChangeCounts rows);
}
