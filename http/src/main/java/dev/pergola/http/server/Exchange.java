package dev.pergola.http.server;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.access.Role;
import dev.pergola.http.wire.CallFields;
import dev.pergola.http.wire.Headers;
import dev.pergola.http.wire.ImportParameters;
import dev.pergola.http.wire.JsonObject;
import dev.pergola.http.wire.ReplyFormat;
import dev.pergola.http.wire.Schema;
import dev.pergola.http.wire.Values;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.pekko.http.javadsl.model.HttpHeader;
import org.apache.pekko.http.javadsl.model.HttpRequest;
import org.jspecify.annotations.Nullable;

/** One request that has been let in, as its route's handler sees it. */
final class Exchange {
    private static final JsonObject NO_BODY = JsonObject.of(Map.of(), "The request body");

    final Lifetime lifetime = new Lifetime();
    final Timeline timeline = new Timeline();

    /** Set while its work waits for its client at each stage. */
    volatile @Nullable Pace pace;

    private final Services services;
    private final ApiRoutes.Match match;
    private final HttpRequest request;
    private final Caller caller;
    private final @Nullable Served served;
    private final Map<String, String> parameters;
    private final Values values;
    private JsonObject body = NO_BODY;
    private byte[] bodyBytes = new byte[0];
    private Sessions.@Nullable Held session;
    private Ceiling.@Nullable Grant grant;

    Exchange(Services services, ApiRoutes.Match match, HttpRequest request, Caller caller, @Nullable Served served) {
        this.services = services;
        this.match = match;
        this.request = request;
        this.caller = caller;
        this.served = served;
        this.values = header(request, Headers.VALUES).equals(Headers.EXACT) ? Values.EXACT : Values.PLAIN;
        this.parameters = request.getUri().rawQueryString().isEmpty() ? Map.of() : parametersOf(request, match.route());
    }

    /** Empty if it is missing. */
    static String header(HttpRequest request, String name) {
        for (HttpHeader header : request.getHeaders()) {
            if (header.name().equalsIgnoreCase(name)) {
                return header.value();
            }
        }
        return "";
    }

    /** Reads the JSON body of a route that takes one. It may be empty if none of its fields is required. */
    void receive(byte[] bytes) {
        Schema schema = Objects.requireNonNull(route().takes().get(ApiRoute.JSON));
        if (bytes.length > 0 || schema.requiresFields()) {
            bodyBytes = bytes;
            body = values().readRequest(bytes, route().levels()).fitting(schema);
            if (body.fields().get("query") instanceof String text) {
                timeline.runs(text);
            }
        }
    }

    /** Finds the session that the request names, and keeps it for the request's length. */
    void enterSession() {
        String id = header(request, Headers.SESSION);
        if (id.isEmpty()) {
            return;
        } else if (route().parameters().stream()
                .noneMatch(parameter -> parameter.name().equals(Headers.SESSION))) {
            throw JsonObject.invalid(
                    "This route does not run in a session. Leave the header " + Headers.SESSION + " out.");
        }
        session = id.equals(Headers.NEW_SESSION)
                ? served().sessions().prepare(caller, database().session())
                : served().sessions().use(id, caller, lifetime);
    }

    Services services() {
        return services;
    }

    /** Admins have room of their own, so that others' exports cannot keep a backup out. */
    WrittenReplies written() {
        return caller.role() == Role.ADMIN ? services.writtenForAdmins() : services.written();
    }

    ApiRoute route() {
        return match.route();
    }

    HttpRequest request() {
        return request;
    }

    boolean acceptsLines() {
        return header(request, "accept").toLowerCase(Locale.ROOT).contains(ReplyFormat.NDJSON_MEDIA_TYPE);
    }

    Caller caller() {
        return caller;
    }

    /** For a route of a database. */
    Served served() {
        return Objects.requireNonNull(served);
    }

    /** Empty for a route of the server. */
    String databaseName() {
        return served == null ? "" : served.name();
    }

    /** Read-only for a caller with the read role. */
    Pergola database() {
        return served().as(caller.role());
    }

    Sessions.@Nullable Held session() {
        return session;
    }

    /** The request's session, or else the database's default graph. {@link #options} name the graph to use. */
    <T> T target(Class<T> kind) {
        return session == null ? kind.cast(database().graph()) : session.as(kind);
    }

    JsonObject body() {
        return body;
    }

    byte[] bodyBytes() {
        return bodyBytes;
    }

    Values values() {
        return values;
    }

    /** The segment in the place of <code>{name}</code>. */
    String path(String name) {
        return Objects.requireNonNull(match.segment(name));
    }

    /** The route's path below the database, with its graph. Other segments stay names, since a session's ID is private. */
    String shownPath() {
        String graph = Objects.requireNonNullElse(query("graph"), String.valueOf(match.segment("graph")));
        return route().path().replace(ApiRoute.DATABASE, "").replace("{graph}", graph);
    }

    Map<String, String> parameters() {
        return parameters;
    }

    @Nullable
    String query(String name) {
        return parameters.get(name);
    }

    /** A parameter without a value is true. */
    boolean flag(String name) {
        return ImportParameters.flag(query(name));
    }

    /** A segment or a parameter that must be a whole number. */
    static long integer(String text, String name) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT, "The " + name + " must be an integer, not '" + text + "'.", e);
        }
    }

    /** The graph that the address names, in its path or as a parameter. Null is the default graph. */
    @Nullable
    String graphName() {
        String segment = match.segment("graph");
        if (segment == null || segment.equals(ApiRoute.UNNAMED_GRAPH)) {
            return query("graph");
        } else if (query("graph") != null) {
            throw JsonObject.invalid(
                    "The address names a graph twice. Leave the parameter graph out, or put - in the path.");
        }
        return segment;
    }

    /** The request's graph, request ID and budget, within the server's ceiling. */
    QueryOptions options() {
        return grant().options();
    }

    /** For a request that goes on with what an earlier one began. */
    void continueUnder(Ceiling.Grant earlier) {
        grant = earlier;
    }

    Ceiling.Grant grant() {
        if (grant == null) {
            QueryOptions asked = CallFields.read(body);
            String graph = graphName();
            String requestId = query("requestId");
            asked = graph == null ? asked : asked.withGraph(graph);
            grant = services.ceiling().grant(requestId == null ? asked : asked.withRequestId(requestId));
        }
        return grant;
    }

    private static Map<String, String> parametersOf(HttpRequest request, ApiRoute route) {
        Map<String, String> parameters = request.getUri().query().toMap();
        for (String name : parameters.keySet()) {
            if (route.role() != null && !route.hasParameter(name)) {
                throw JsonObject.invalid(
                        "This route has no parameter " + name + ". /openapi.json lists those that it has.");
            }
        }
        return parameters;
    }
}
