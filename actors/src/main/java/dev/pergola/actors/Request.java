package dev.pergola.actors;

import dev.pergola.query.CachedStatement;
import dev.pergola.query.OtherGraphs;
import dev.pergola.query.Plan;
import dev.pergola.query.QueryEngine;
import dev.pergola.query.QueryRun;
import dev.pergola.query.budget.Budget;
import dev.pergola.read.Read;
import dev.pergola.read.Shape;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.graph.Transaction;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query, and how the caller wants it run. */
record Request(CachedStatement statement, Map<String, ?> parameters, Budget budget, Delivery delivery, boolean readOnly)
        implements Task {
    static Request of(Read<?> read, QueryEngine engine, Budget budget, Delivery delivery) {
        return new Request(engine.compile(read.shape(), Shape::statement), read.parameters(), budget, delivery, true);
    }

    @Override
    public boolean writes() {
        return statement.writes();
    }

    @Override
    public QueryRows begin(QueryEngine engine, GraphReader graph, @Nullable Transaction transaction) {
        Plan plan = plan(engine, graph, OtherGraphs.NONE);
        QueryRun run = transaction == null
                ? engine.start(plan, graph, parameters, budget)
                : engine.start(plan, graph, transaction, parameters, budget);
        return rowsOf(run, plan, graph, transaction);
    }

    Plan plan(QueryEngine engine, GraphReader graph, OtherGraphs others) {
        Plan plan = engine.plan(statement, graph, others);
        if (readOnly) {
            ReadOnlyAccess.require(plan, statement.syntax());
        }
        return plan;
    }

    QueryRows rowsOf(QueryRun run, Plan plan, GraphReader graph, @Nullable Transaction transaction) {
        Delivery rows = transaction != null && delivery == Delivery.STREAM ? Delivery.HOLD : delivery;
        return new QueryRows(
                run,
                plan.columns(),
                plan.columnTypes(),
                plan.warnings(),
                graph.sequence(),
                new RowBuffer(rows, budget));
    }
}
