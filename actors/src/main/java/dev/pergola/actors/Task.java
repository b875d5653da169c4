package dev.pergola.actors;

import dev.pergola.query.QueryEngine;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.graph.Transaction;
import org.jspecify.annotations.Nullable;

/** Something to do on one graph: a query, a listing or a batch. It may be begun again, if its transaction loses. */
interface Task {
    boolean writes();

    /**
     * Takes no longer than planning does.
     *
     * @param transaction the one whose reader the graph is; null on a snapshot, where no task that writes is begun
     */
    TaskRun begin(QueryEngine engine, GraphReader graph, @Nullable Transaction transaction);
}
