package dev.pergola.actors;

import dev.pergola.query.QueryEngine;
import dev.pergola.query.RouteQuery;
import dev.pergola.query.budget.Budget;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.graph.Transaction;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A batch of weighted searches on one version of a graph. */
public final class RouteSearch implements Task {
    private final RouteQuery query;
    private final Budget budget;

    private RouteSearch(RouteQuery query, Budget budget) {
        this.query = query;
        this.budget = budget;
    }

    /** Its one output has all the rows. */
    public static Call call(Conversation conversation, RouteQuery query, CallOptions options) {
        return TypedCall.reading(
                conversation, options, Delivery.HOLD, delivery -> new RouteSearch(query, options.budget()));
    }

    @Override
    public boolean writes() {
        return false;
    }

    @Override
    public TaskRun begin(QueryEngine engine, GraphReader graph, @Nullable Transaction transaction) {
        return new QueryRows(
                engine.start(query, graph, transaction, budget),
                RouteQuery.COLUMNS,
                Collections.nCopies(RouteQuery.COLUMNS.size(), null),
                List.of(),
                graph.sequence(),
                new RowBuffer(Delivery.HOLD, budget));
    }
}
