package dev.pergola.actors;

import dev.pergola.query.QueryEngine;
import dev.pergola.query.bind.Mappings;
import dev.pergola.query.budget.Budget;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.graph.Transaction;
import org.jspecify.annotations.Nullable;

/** A task on a mapped graph. It is begun on the tables, and gives its own task the graph that they stand for. */
record MappedRead(Task task, GraphName name, Graphs graphs, Budget budget) implements Task {
    /**
     * Null unless the task reads and the name means a mapping. A task that writes is refused when it enters the graph.
     *
     * @param keyspace that of the transaction or snapshot which the task joins; its tables may have other mappings
     */
    static @Nullable MappedRead of(
            Task task, @Nullable GraphName name, @Nullable GraphName keyspace, Graphs graphs, Budget budget) {
        if (task.writes()) {
            return null;
        }
        GraphName mapping = graphs.mappingMeant(name);
        if (mapping == null && name != null && GraphName.TABLES.equals(keyspace) && !graphs.exists(name)) {
            mapping = name;
        }
        return mapping == null ? null : new MappedRead(task, mapping, graphs, budget);
    }

    /** The graph in one version of the tables, or {@code graph_not_found}. */
    static GraphReader reader(GraphReader tables, GraphName name, Graphs graphs, Budget budget) {
        GraphReader graph = Mappings.reader(tables, name.text(), name.exact(), budget);
        if (graph == null) {
            throw graphs.notFound(name);
        }
        return graph;
    }

    @Override
    public boolean writes() {
        return false;
    }

    @Override
    public TaskRun begin(QueryEngine engine, GraphReader tables, @Nullable Transaction transaction) {
        return task.begin(engine, reader(tables, name, graphs, budget), transaction);
    }
}
