package dev.pergola.actors;

import dev.pergola.query.budget.Budget;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.graph.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * The newest snapshot of a native or mapped graph, held for a job.
 *
 * @param keyspace the graph's own, or that of the tables
 * @param name its exact name
 */
record SourceGraph(OpenGraph keyspace, Snapshot snapshot, String name, GraphReader reader) implements AutoCloseable {
    /** A null name means the default graph. */
    static SourceGraph open(Database database, @Nullable GraphName wanted) {
        GraphName mapping = database.graphs().mappingMeant(wanted);
        String name = (mapping != null ? mapping : database.graphs().resolve(wanted)).text();
        OpenGraph graph =
                mapping != null ? database.graphs().enter(GraphName.TABLES) : ChosenGraphs.enter(database, name);
        Snapshot snapshot = graph.acquireOrLeave();
        SourceGraph stored = new SourceGraph(graph, snapshot, name, snapshot.reader());
        try {
            return mapping == null
                    ? stored
                    : new SourceGraph(
                            graph,
                            snapshot,
                            name,
                            MappedRead.reader(stored.reader(), mapping, database.graphs(), Budget.DEFAULT));
        } catch (RuntimeException | Error thrown) {
            stored.close();
            throw thrown;
        }
    }

    boolean isMapped() {
        return keyspace.holdsTables();
    }

    /** Tells the graph from an earlier one of the same name. */
    long generation() {
        return keyspace.generation();
    }

    @Override
    public void close() {
        snapshot.close();
        keyspace.leave();
    }
}
