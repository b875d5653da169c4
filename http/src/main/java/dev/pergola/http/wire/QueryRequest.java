package dev.pergola.http.wire;

import dev.pergola.QueryOptions;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.format.JsonValueWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The body of {@code POST /v1/db/{db}/query}. */
public record QueryRequest(String query, Map<String, ?> parameters, QueryOptions options) {
    private static final String WHAT = "The request body";
    private static final JsonValueReader READER = JsonValueReader.TAGGED.inside(2);
    private static final List<String> FIELDS = List.of("query", "params", "graph", "budget", "requestId");
    private static final List<String> LIMITS =
            Stream.of(Limit.values()).map(Limit::key).toList();

    public static QueryRequest read(byte[] body) {
        JsonObject request = JsonObject.of(READER.read(body, WHAT), WHAT);
        request.allowOnly(FIELDS);
        QueryOptions options = QueryOptions.DEFAULT;
        if (request.has("graph")) {
            options = options.withGraph(request.text("graph"));
        }
        if (request.has("requestId")) {
            options = options.withRequestId(request.text("requestId"));
        }
        options = withBudgetOf(request, options);
        return new QueryRequest(
                request.text("query"),
                request.has("params") ? request.object("params").fields() : Map.of(),
                options);
    }

    /** Adds the limits in a request's field "budget", if it has one. */
    static QueryOptions withBudgetOf(JsonObject request, QueryOptions others) {
        QueryOptions options = others;
        if (request.has("budget")) {
            JsonObject budget = request.object("budget");
            budget.allowOnly(LIMITS);
            for (Limit limit : Limit.values()) {
                if (budget.has(limit.key())) {
                    options = options.withLimit(limit, budget.integer(limit.key()));
                }
            }
        }
        return options;
    }

    /** The parameters must be values, as {@link dev.pergola.storage.value.ValueKind} lists them. */
    public byte[] toBytes() {
        return Json.bytes(json -> {
            json.writeStartObject();
            json.writeStringField("query", query);
            JsonValueWriter.TAGGED.writeField(json, "params", parameters);
            JsonValueWriter.TAGGED.writeField(json, "graph", options.graph());
            JsonValueWriter.TAGGED.writeField(json, "requestId", options.requestId());
            json.writeObjectFieldStart("budget");
            for (Map.Entry<Limit, Long> limit : options.limits().entrySet()) {
                json.writeNumberField(limit.getKey().key(), limit.getValue());
            }
            json.writeEndObject();
            json.writeEndObject();
        });
    }
}
