package dev.pergola.query.bulk;

import dev.pergola.storage.folder.Generation;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.graph.Transaction;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The tables' keyspace while nobody else writes to it. The work ends in one {@link #commit} or {@link #replace}, or in neither. */
public interface HeldTables {
    Snapshot snapshot();

    /** It began on that snapshot. */
    Transaction transaction();

    /** An empty folder for temporary files. */
    Path scratch();

    /** Safe on any thread. */
    boolean isCancelled();

    /** Returns once the transaction is durable. */
    void commit();

    /** Has a new generation filled, and returns once that has durably taken the place of this one. */
    void replace(Consumer<Generation> filler);
}
