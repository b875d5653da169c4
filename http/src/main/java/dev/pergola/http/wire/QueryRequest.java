package dev.pergola.http.wire;

import dev.pergola.QueryOptions;
import java.util.Map;

/**
 * The body of {@code POST /v1/db/{db}/query}, but for its {@link CallFields}.
 *
 * @param stepwise whether only the first statement is to run now
 */
public record QueryRequest(String query, Map<String, ?> parameters, boolean stepwise) {
    public static final Schema SCHEMA = Schema.object("Query")
            .field("query", Schema.TEXT, "Statements, separated by semicolons.")
            .optional("params", Schema.MAP, "The values of the parameters.")
            .optional("graph", Schema.TEXT, "The graph, if the database has several.")
            .and(CallFields.BUDGET)
            .and(CallFields.REQUEST_ID)
            .optional(
                    "stepwise",
                    Schema.BOOLEAN,
                    "Run only the first statement. The header Pergola-Next names the rest.");

    public static QueryRequest read(JsonObject request) {
        return new QueryRequest(request.text("query"), request.values("params"), request.flag("stepwise"));
    }

    public Document write(QueryOptions options) {
        return CallFields.budgetOf(options)
                .with("query", query)
                .with("params", Values.normalized(parameters))
                .with("graph", options.graph())
                .with("requestId", options.requestId())
                .with("stepwise", stepwise ? true : null);
    }
}
