package dev.pergola.http.wire;

import dev.pergola.Route;
import dev.pergola.RouteOptions;
import dev.pergola.WeightedPath;
import dev.pergola.query.path.Heading;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The body of {@code POST /v1/db/{db}/graphs/{graph}/weighted-shortest-path}, and its reply.
 *
 * @param batch whether it gave a list of routes, rather than a source and a target
 */
public record RouteRequest(List<Route> routes, boolean batch, RouteOptions options) {
    static final Schema FOLLOWED = Schema.object()
            .optional("labels", Schema.TEXT.list(), "Follow only edges with one of these labels.")
            .optional("direction", Schema.choice(Heading.values()), "out, unless it is given.");

    private static final Schema ROUTE = Schema.object("Route")
            .field("source", Schema.INTEGER, "The vertex to start at.")
            .field("target", Schema.INTEGER, "The vertex to reach.");

    public static final Schema SCHEMA = Schema.object("WeightedShortestPath")
            .optional("source", Schema.INTEGER, "The vertex to start at.")
            .optional("target", Schema.INTEGER, "The vertex to reach.")
            .optional("routes", ROUTE.list(), "Instead of source and target, several searches on one snapshot.")
            .field("weight", Schema.TEXT, "The edge property that holds the weights.")
            .and(FOLLOWED)
            .optional("algorithm", Schema.choice(RouteOptions.Algorithm.values()), "dijkstra, unless it is given.")
            .optional("maxHops", Schema.INTEGER, "The most edges.")
            .optional("maxCost", Schema.NUMBER, "The highest cost.")
            .and(CallFields.BUDGET);

    private static final Schema PATH = Schema.object()
            .field("cost", Schema.NUMBER, "The sum of the weights.")
            .field("vertices", Schema.INTEGER.list(), "From the source to the target.")
            .field("edges", Schema.INTEGER.list(), "In the same order.")
            .field("algorithm", Schema.choice(RouteOptions.Algorithm.values()), "The one that ran.")
            .field("sequence", Schema.INTEGER, "The commit that the search read.")
            .field("expandedStates", Schema.INTEGER, "How often the search went on from a vertex.")
            .field("expandedEdges", Schema.INTEGER, "The edges that it looked at.")
            .orNull();

    public static final Schema REPLY = Schema.object("WeightedPaths")
            .optional("path", PATH, "For a source and a target. Null if there is none.")
            .optional("paths", PATH.list(), "One for each of the routes.")
            .field("warnings", Schema.TEXT.list(), "Limits that were lowered.");

    /** Without the request's {@link CallFields}. */
    public static RouteRequest read(JsonObject request) {
        boolean batch = request.has("routes");
        if (batch && (request.has("source") || request.has("target"))) {
            throw JsonObject.invalid("Give either \"routes\", or \"source\" and \"target\", not both.");
        }
        List<Route> routes = batch
                ? request.objects("routes").stream()
                        .map(route -> routeIn(route.fitting(ROUTE)))
                        .toList()
                : List.of(routeIn(request));
        return new RouteRequest(routes, batch, optionsIn(request));
    }

    /** A batch, with the budget of the options. */
    public static Document write(List<Route> routes, RouteOptions options) {
        if (options.callsBack()) {
            throw JsonObject.invalid(
                    "A server cannot call a weight function or a heuristic. Use RouteOptions.byProperty, without a heuristic.");
        }
        Number cost = options.maxCost();
        return CallFields.budgetOf(options.queryOptions())
                .with(
                        "routes",
                        routes.stream()
                                .map(route -> new Document()
                                        .with("source", route.source())
                                        .with("target", route.target()))
                                .toList())
                .with("weight", options.property())
                .with("labels", options.labels())
                .with("direction", options.heading())
                .with("algorithm", options.algorithm())
                .with("maxHops", options.maxHops())
                .with(
                        "maxCost",
                        cost instanceof Long || cost instanceof Integer || cost == null
                                ? cost
                                : (Object) cost.doubleValue());
    }

    public Document reply(List<Optional<WeightedPath>> paths, List<String> warnings) {
        List<@Nullable Document> values = paths.stream()
                .<@Nullable Document>map(
                        path -> path.map(RouteRequest::fieldsOf).orElse(null))
                .toList();
        Document reply = new Document();
        reply.put(batch ? "paths" : "path", batch ? values : values.get(0));
        return reply.with("warnings", warnings);
    }

    /** The reply to a batch. */
    public static List<Optional<WeightedPath>> readReply(JsonObject reply) {
        return reply.list("paths").stream()
                .map(item -> Optional.ofNullable(item).map(path -> pathIn(JsonObject.of(path, "A path"))))
                .toList();
    }

    private static Document fieldsOf(WeightedPath path) {
        return new Document()
                .with("cost", path.cost())
                .with("vertices", path.vertices())
                .with("edges", path.edges())
                .with("algorithm", path.algorithm())
                .with("sequence", path.sequence())
                .with("expandedStates", path.expandedStates())
                .with("expandedEdges", path.expandedEdges());
    }

    private static WeightedPath pathIn(JsonObject path) {
        return new WeightedPath(
                path.number("cost"),
                path.list("vertices").stream().map(Long.class::cast).toList(),
                path.list("edges").stream().map(Long.class::cast).toList(),
                path.choice("algorithm", RouteOptions.Algorithm.values()),
                path.integer("sequence"),
                path.integer("expandedStates"),
                path.integer("expandedEdges"));
    }

    private static Route routeIn(JsonObject object) {
        return new Route(object.integer("source"), object.integer("target"));
    }

    private static RouteOptions optionsIn(JsonObject request) {
        RouteOptions options = RouteOptions.byProperty(request.text("weight"))
                .withLabels(request.textsOrNone("labels").toArray(String[]::new))
                .withHeading(request.choice("direction", Heading.values(), Heading.OUT))
                .withAlgorithm(
                        request.choice("algorithm", RouteOptions.Algorithm.values(), RouteOptions.Algorithm.DIJKSTRA));
        if (request.has("maxHops")) {
            options = options.withMaxHops(request.integer("maxHops"));
        }
        return request.has("maxCost") ? options.withMaxCost(request.number("maxCost")) : options;
    }
}
