package dev.pergola.http.wire;

import dev.pergola.QueryOptions;
import dev.pergola.Route;
import dev.pergola.RouteOptions;
import dev.pergola.WeightedPath;
import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.format.JsonValueWriter;
import dev.pergola.query.path.Heading;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The body of {@code POST /v1/db/{db}/graphs/{graph}/weighted-shortest-path}.
 *
 * @param batch whether it gave a list of routes, rather than a source and a target
 */
public record RouteRequest(List<Route> routes, boolean batch, RouteOptions options) {
    private static final String WHAT = "The request body";
    private static final List<String> FIELDS = List.of(
            "source", "target", "routes", "weight", "labels", "direction", "algorithm", "maxHops", "maxCost", "budget");

    public static RouteRequest read(byte[] body) {
        JsonObject request = JsonObject.of(JsonValueReader.TAGGED.read(body, WHAT), WHAT);
        request.allowOnly(FIELDS);
        boolean batch = request.has("routes");
        if (batch && (request.has("source") || request.has("target"))) {
            throw invalid("Give either \"routes\", or \"source\" and \"target\", not both.");
        }
        List<Route> routes = batch
                ? request.list("routes").stream().map(RouteRequest::itemOfBatch).toList()
                : List.of(routeIn(request));
        return new RouteRequest(routes, batch, optionsIn(request));
    }

    /** The body of the reply. */
    public byte[] reply(List<Optional<WeightedPath>> paths, List<String> warnings) {
        List<@Nullable Map<String, Object>> values = paths.stream()
                .<@Nullable Map<String, Object>>map(
                        path -> path.map(RouteRequest::fieldsOf).orElse(null))
                .toList();
        return Json.bytes(json -> {
            json.writeStartObject();
            JsonValueWriter.PLAIN.writeField(json, batch ? "paths" : "path", batch ? values : values.get(0));
            JsonValueWriter.PLAIN.writeField(json, "warnings", warnings);
            json.writeEndObject();
            json.writeRaw('\n');
        });
    }

    private static Map<String, Object> fieldsOf(WeightedPath path) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("cost", path.cost());
        fields.put("vertices", path.vertices());
        fields.put("edges", path.edges());
        fields.put("algorithm", spelling(path.algorithm()));
        fields.put("sequence", path.sequence());
        fields.put("expandedStates", path.expandedStates());
        fields.put("expandedEdges", path.expandedEdges());
        return fields;
    }

    private static Route itemOfBatch(@Nullable Object item) {
        JsonObject route = JsonObject.of(item, "An item of \"routes\"");
        route.allowOnly(List.of("source", "target"));
        return routeIn(route);
    }

    private static Route routeIn(JsonObject object) {
        return new Route(object.integer("source"), object.integer("target"));
    }

    private static RouteOptions optionsIn(JsonObject request) {
        RouteOptions options = RouteOptions.byProperty(request.text("weight"))
                .withQueryOptions(QueryRequest.withBudgetOf(request, QueryOptions.DEFAULT));
        if (request.has("labels")) {
            if (!request.list("labels").stream().allMatch(String.class::isInstance)) {
                throw invalid("The field \"labels\" must be a list of texts.");
            }
            options = options.withLabels(request.texts("labels").toArray(String[]::new));
        }
        if (request.has("direction")) {
            options = options.withHeading(choice(request, "direction", Heading.values()));
        }
        if (request.has("algorithm")) {
            options = options.withAlgorithm(choice(request, "algorithm", RouteOptions.Algorithm.values()));
        }
        if (request.has("maxHops")) {
            options = options.withMaxHops(request.integer("maxHops"));
        }
        if (request.fields().get("maxCost") instanceof Long whole) {
            return options.withMaxCost(whole);
        }
        return request.has("maxCost") ? options.withMaxCost(request.real("maxCost")) : options;
    }

    private static <E extends Enum<E>> E choice(JsonObject request, String field, E[] choices) {
        String given = request.text(field);
        List<String> spellings = Stream.of(choices).map(RouteRequest::spelling).toList();
        if (!spellings.contains(given)) {
            throw invalid("The field \"" + field + "\" must be one of " + String.join(", ", spellings) + ", not \""
                    + given + "\".");
        }
        return choices[spellings.indexOf(given)];
    }

    private static String spelling(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }

    private static CodedException invalid(String problem) {
        return new CodedException(ErrorCode.INVALID_ARGUMENT, problem);
    }
}
