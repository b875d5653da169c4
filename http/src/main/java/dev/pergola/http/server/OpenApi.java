package dev.pergola.http.server;

import dev.pergola.access.Role;
import dev.pergola.http.wire.Document;
import dev.pergola.http.wire.Problem;
import dev.pergola.http.wire.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Describes routes in OpenAPI 3.0. */
final class OpenApi {
    private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)}");
    private static final Map<String, String> MEANINGS = Map.of(
            "db", "The name of the database's folder.",
            "graph", "The graph's name, or - for the default graph.");

    private final Map<String, Object> components = new TreeMap<>();

    private OpenApi() {}

    static Document describe(Map<String, List<ApiRoute>> byTopic) {
        OpenApi api = new OpenApi();
        Map<String, Document> paths = new LinkedHashMap<>();
        byTopic.forEach((topic, routes) ->
                routes.forEach(route -> paths.computeIfAbsent(route.path(), path -> new Document())
                        .with(route.method().value().toLowerCase(Locale.ROOT), api.operation(topic, route))));
        return new Document()
                .with("openapi", "3.0.3")
                .with(
                        "info",
                        new Document()
                                .with("title", "Pergola")
                                .with("version", "1")
                                .with(
                                        "description",
                                        "A transactional property-graph database. IDs are element IDs, and names are exact."))
                .with(
                        "tags",
                        byTopic.keySet().stream()
                                .map(topic -> Map.of("name", topic))
                                .toList())
                .with("paths", paths)
                .with(
                        "components",
                        new Document()
                                .with("securitySchemes", Map.of("token", Map.of("type", "http", "scheme", "bearer")))
                                .with("schemas", api.components));
    }

    private Document operation(String topic, ApiRoute route) {
        Role role = route.role();
        return new Document()
                .with("tags", List.of(topic))
                .with("summary", route.summary())
                .with("description", role == null ? "It needs no token." : "It needs the " + role.text() + " role.")
                .with("operationId", idOf(route))
                .with("x-role", role)
                .with("security", role == null ? List.of() : List.of(Map.of("token", List.of())))
                .with("parameters", parameters(route))
                .with(
                        "requestBody",
                        route.takes().isEmpty()
                                ? null
                                : new Document()
                                        .with(
                                                "required",
                                                route.takes().values().stream().anyMatch(Schema::requiresFields))
                                        .with("content", content(route.takes())))
                .with(
                        "responses",
                        new Document()
                                .with("200", response("Done.", route.gives()))
                                .with("default", response("A failure.", Map.of(Problem.MEDIA_TYPE, Problem.SCHEMA))));
    }

    private List<Document> parameters(ApiRoute route) {
        List<Document> parameters = new ArrayList<>();
        VARIABLE.matcher(route.path())
                .results()
                .map(variable -> variable.group(1))
                .forEach(name -> parameters.add(parameter(new ApiRoute.Parameter(
                                "path", name, Schema.TEXT, MEANINGS.getOrDefault(name, "Its " + name + ".")))
                        .with("required", true)));
        route.parameters().forEach(parameter -> parameters.add(parameter(parameter)));
        return parameters;
    }

    private Document parameter(ApiRoute.Parameter parameter) {
        return new Document()
                .with("name", parameter.name() + (parameter.name().endsWith(".") ? "NAME" : ""))
                .with("in", parameter.place())
                .with("description", parameter.description())
                .with("schema", use(parameter.schema()));
    }

    private Document response(String description, Map<String, Schema> byType) {
        return new Document().with("description", description).with("content", content(byType));
    }

    private Document content(Map<String, Schema> byType) {
        Document content = new Document();
        byType.forEach((type, schema) -> content.with(type, Map.of("schema", use(schema))));
        return content;
    }

    private Map<String, ?> use(Schema schema) {
        schema.defineIn(components);
        return schema.use();
    }

    /** Such as {@code post-graphs-graph-expand}. */
    private static String idOf(ApiRoute route) {
        String path = route.path().replace(ApiRoute.DATABASE + "/", "/");
        return (route.method().value() + path)
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\W+", "-")
                .replaceFirst("-$", "");
    }
}
