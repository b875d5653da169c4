package dev.pergola.http.wire;

import dev.pergola.QueryOptions;
import dev.pergola.query.budget.Limit;

/** The fields of a request that stand for its {@link QueryOptions}. */
public final class CallFields {
    private static final Schema LIMITS = limits();

    public static final Schema BUDGET = Schema.object().optional("budget", LIMITS, "Limits for each statement.");

    public static final Schema REQUEST_ID = Schema.object()
            .optional(
                    "requestId",
                    Schema.TEXT,
                    "Makes the call one transaction that commits once, however often it is sent.");

    private CallFields() {}

    /** From those of "graph", "requestId" and "budget" that the request has. */
    public static QueryOptions read(JsonObject request) {
        QueryOptions options = QueryOptions.DEFAULT;
        if (request.has("graph")) {
            options = options.withGraph(request.text("graph"));
        }
        if (request.has("requestId")) {
            options = options.withRequestId(request.text("requestId"));
        }
        if (request.has("budget")) {
            JsonObject budget = request.object("budget").fitting(LIMITS);
            for (Limit limit : Limit.values()) {
                if (budget.has(limit.key())) {
                    options = options.withLimit(limit, budget.integer(limit.key()));
                }
            }
        }
        return options;
    }

    /** A request with only the budget. */
    public static Document budgetOf(QueryOptions options) {
        Document budget = new Document();
        options.limits().forEach((limit, most) -> budget.with(limit.key(), most));
        return new Document().with("budget", budget.isEmpty() ? null : budget);
    }

    private static Schema limits() {
        Schema limits = Schema.object("Budget");
        for (Limit limit : Limit.values()) {
            limits = limits.optional(limit.key(), Schema.INTEGER, "The most " + limit.unit() + ".");
        }
        return limits;
    }
}
