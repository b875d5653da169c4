package dev.pergola.actors;

import dev.pergola.query.Plan;
import dev.pergola.query.QueryEngine;
import dev.pergola.query.QueryRun;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.graph.Transaction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A request in SQL.
 *
 * @param host the exact name of the keyspace that it is begun on
 * @param current the graph that it means where it names none
 */
record SqlRequest(
        Request request,
        Graphs graphs,
        Supplier<GraphName> host,
        @Nullable GraphName current) implements Task {
    @Override
    public boolean writes() {
        return request.writes();
    }

    @Override
    public TaskRun begin(QueryEngine engine, GraphReader graph, @Nullable Transaction transaction) {
        StatementGraphs others = new StatementGraphs(graphs, host.get(), graph, current, request.budget());
        try {
            GraphReader tables = others.tables();
            Plan plan = request.plan(engine, tables, others);
            QueryRun run = engine.start(plan, tables, others, transaction, request.parameters(), request.budget());
            return new ForwardingRun(request.rowsOf(run, plan, graph, transaction)) {
                @Override
                public void close() {
                    try (others) {
                        super.close();
                    }
                }
            };
        } catch (RuntimeException | Error thrown) {
            others.close();
            throw thrown;
        }
    }
}
