package dev.pergola.actors;

import dev.pergola.query.bind.Mappings;
import dev.pergola.query.budget.Budget;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.Definition;
import java.util.Objects;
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
        if (wanted != null && database.folder().findGraph(wanted.text(), wanted.exact()) == null) {
            OpenGraph tables = database.graphs().enter(GraphName.TABLES);
            Snapshot snapshot = tables.acquireOrLeave();
            GraphReader rows = snapshot.reader();
            Definition mapping = rows.schema().catalog().mapping(wanted.text(), wanted.exact());
            if (mapping != null) {
                GraphReader mapped = Mappings.reader(rows, mapping.name(), true, Budget.DEFAULT);
                return new SourceGraph(tables, snapshot, mapping.name(), Objects.requireNonNull(mapped));
            }
            snapshot.close();
            tables.leave();
        }
        String name = database.graphs().resolve(wanted).text();
        OpenGraph graph = ChosenGraphs.enter(database, name);
        Snapshot snapshot = graph.acquireOrLeave();
        return new SourceGraph(graph, snapshot, name, snapshot.reader());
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
