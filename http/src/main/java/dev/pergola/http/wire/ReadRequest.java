package dev.pergola.http.wire;

import dev.pergola.QueryOptions;
import dev.pergola.query.path.Heading;
import dev.pergola.query.syntax.PathPattern;
import dev.pergola.read.Edges;
import dev.pergola.read.PathMode;
import dev.pergola.read.Read;
import dev.pergola.read.Shape;
import dev.pergola.storage.model.ElementKind;

/** The body of each route that runs a typed {@link Read}. */
public enum ReadRequest {
    VERTICES("find-vertices", "Finds vertices by ID, label or condition.", Parts.FIND.named("FindVertices")),
    EDGES("find-edges", "Finds edges by ID, label or condition.", Parts.FIND.named("FindEdges")),
    EXPAND(
            "expand",
            "Lists the edges of a vertex, each with its far vertex.",
            Parts.WALK.named("Expand").optional("target", Schema.INTEGER, "Only the edges to this vertex.")),
    TRAVERSE(
            "traverse",
            "Visits each vertex that can be reached once, with its depth.",
            Parts.WALK
                    .named("Traverse")
                    .optional("order", Schema.choice(Order.values()), "breadth_first, unless it is given.")
                    .optional("maxDepth", Schema.INTEGER, "The most edges from the source.")),
    PATHS(
            "paths",
            "Lists every path from a vertex.",
            Parts.WALK
                    .named("Paths")
                    .optional("target", Schema.INTEGER, "Only the paths to this vertex.")
                    .optional("minLength", Schema.INTEGER, "The fewest edges; 1 unless it is given.")
                    .optional("maxLength", Schema.INTEGER, "The most edges. A walk needs it.")
                    .optional("mode", Schema.choice(PathMode.values()), "walk, unless it is given.")),
    SHORTEST(
            "shortest-path",
            "Finds a path with the fewest edges, or all of them.",
            Parts.WALK
                    .named("ShortestPath")
                    .field("target", Schema.INTEGER, "The vertex to reach.")
                    .optional("maxLength", Schema.INTEGER, "The most edges.")
                    .optional("all", Schema.BOOLEAN, "Every such path."));

    private enum Order {
        BREADTH_FIRST,
        DEPTH_FIRST
    }

    /** The kinds of result that any read can be asked for. */
    private enum Yield {
        VERTEX,
        EDGE,
        PATH,
        ID,
        COUNT
    }

    private static final class Parts {
        static final Schema RESULTS = Schema.object()
                .optional("where", Conditions.SCHEMA, "A condition on each result's element, or last vertex.")
                .optional("limit", Schema.INTEGER, "The most results.")
                .optional("yield", Schema.choice(Yield.values()), "Another part of each result, or their number.")
                .and(CallFields.BUDGET);

        static final Schema FIND = Schema.object()
                .optional("id", Schema.INTEGER, "Only the element with this ID. Not together with label.")
                .optional("label", Schema.TEXT, "Only those with this label.")
                .and(RESULTS);

        static final Schema WALK = Schema.object()
                .field("source", Schema.INTEGER, "The vertex to start at.")
                .and(RouteRequest.FOLLOWED)
                .optional("edgeWhere", Conditions.SCHEMA, "A condition on each edge.")
                .optional("vertexWhere", Conditions.SCHEMA, "A condition on each vertex that an edge leads to.")
                .and(RESULTS);
    }

    private final String route;
    private final String summary;

    @SuppressWarnings("ImmutableEnumChecker") // It is immutable.
    private final Schema schema;

    ReadRequest(String route, String summary, Schema schema) {
        this.route = route;
        this.summary = summary;
        this.schema = schema;
    }

    /** The one that takes this read. */
    public static ReadRequest of(Read<?> read) {
        Shape.Pattern pattern = read.shape().pattern();
        if (!(pattern instanceof Shape.Walk walk)) {
            ElementKind kind = pattern instanceof Shape.ById byId ? byId.kind() : ((Shape.Labelled) pattern).kind();
            return kind == ElementKind.VERTEX ? VERTICES : EDGES;
        } else if (walk.repeat() == null) {
            return EXPAND;
        } else if (walk.repeat().selector() == PathPattern.Selector.ALL) {
            return PATHS;
        }
        return walk.toEnd() ? SHORTEST : TRAVERSE;
    }

    /** The last segment of its address. */
    public String route() {
        return route;
    }

    public String summary() {
        return summary;
    }

    public Schema schema() {
        return schema;
    }

    public Read<?> read(JsonObject request) {
        Read<?> read = (this == VERTICES || this == EDGES ? readFind(request) : readWalk(request))
                .where(Conditions.read(request, "where"));
        if (request.has("limit")) {
            read = read.limit(request.integer("limit"));
        }
        if (!request.has("yield")) {
            return read;
        }
        return switch (request.choice("yield", Yield.values())) {
            case VERTEX -> read.asVertices();
            case EDGE -> read.asEdges();
            case PATH -> read.asPaths();
            case ID -> read.asIds();
            case COUNT -> read.counted();
        };
    }

    public Document write(Read<?> read, QueryOptions options) {
        Shape shape = read.shape();
        boolean usual = shape.yields() == Shape.Yield.NEIGHBOUR || shape.yields() == Shape.Yield.VISIT;
        Document request = CallFields.budgetOf(options)
                .with("where", Conditions.write(read.condition()))
                .with("limit", shape.limited() ? read.limit() : null)
                .with("yield", usual ? null : shape.yields());
        if (shape.pattern() instanceof Shape.Walk walk) {
            return writeWalk(read, walk, request);
        }
        return shape.pattern() instanceof Shape.Labelled labelled
                ? request.with("label", labelled.label())
                : request.with("id", read.start());
    }

    private Read<?> readFind(JsonObject request) {
        if (request.has("id") && request.has("label")) {
            throw JsonObject.invalid("Give either \"id\" or \"label\", not both.");
        } else if (request.has("id")) {
            return this == VERTICES ? Read.vertex(request.integer("id")) : Read.edge(request.integer("id"));
        } else if (request.has("label")) {
            return this == VERTICES ? Read.vertices(request.text("label")) : Read.edges(request.text("label"));
        }
        return this == VERTICES ? Read.vertices() : Read.edges();
    }

    private Read<?> readWalk(JsonObject request) {
        long source = request.integer("source");
        boolean toTarget = request.has("target") || this == SHORTEST;
        long target = toTarget ? request.integer("target") : 0;
        Edges edges = new Edges(
                request.choice("direction", Heading.values(), Heading.OUT),
                request.textsOrNone("labels"),
                Conditions.read(request, "edgeWhere"),
                Conditions.read(request, "vertexWhere"));
        int most = length(request, this == TRAVERSE ? "maxDepth" : "maxLength", Read.UNBOUNDED);
        if (this == EXPAND) {
            return toTarget ? Read.edgesBetween(source, target, edges) : Read.expand(source, edges);
        } else if (this == TRAVERSE) {
            return request.choice("order", Order.values(), Order.BREADTH_FIRST) == Order.BREADTH_FIRST
                    ? Read.breadthFirst(source, edges, most)
                    : Read.depthFirst(source, edges, most);
        } else if (this == SHORTEST) {
            return request.flag("all")
                    ? Read.allShortestPaths(source, target, edges, most)
                    : Read.shortestPath(source, target, edges, most);
        }
        int least = length(request, "minLength", 1);
        PathMode mode = request.choice("mode", PathMode.values(), PathMode.WALK);
        return toTarget
                ? Read.paths(source, target, edges, least, most, mode)
                : Read.paths(source, edges, least, most, mode);
    }

    private Document writeWalk(Read<?> read, Shape.Walk walk, Document request) {
        Edges edges = read.followed();
        request.with("source", read.start())
                .with("target", walk.toEnd() ? read.end() : null)
                .with("direction", edges.heading())
                .with("labels", edges.labels())
                .with("edgeWhere", Conditions.write(edges.edge()))
                .with("vertexWhere", Conditions.write(edges.end()));
        Shape.Repeat repeat = walk.repeat();
        if (repeat == null) {
            return request;
        }
        request.with(this == TRAVERSE ? "maxDepth" : "maxLength", repeat.max() == Read.UNBOUNDED ? null : repeat.max());
        return switch (repeat.selector()) {
            case ALL -> request.with("minLength", repeat.min()).with("mode", repeat.mode());
            case DEPTH_FIRST -> request.with("order", Order.DEPTH_FIRST);
            case ALL_SHORTEST -> request.with("all", true);
            default -> request;
        };
    }

    private static int length(JsonObject request, String field, int unlessGiven) {
        long length = request.has(field) ? request.integer(field) : unlessGiven;
        if (length != (int) length) {
            throw JsonObject.invalid("The field \"" + field + "\" must be from 0 to " + Integer.MAX_VALUE + ".");
        }
        return (int) length;
    }
}
