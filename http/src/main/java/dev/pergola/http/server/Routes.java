package dev.pergola.http.server;

import dev.pergola.AsyncRows;
import dev.pergola.Pergola;
import dev.pergola.http.access.Token;
import dev.pergola.http.wire.Problem;
import dev.pergola.http.wire.QueryRequest;
import dev.pergola.http.wire.ReplyFormat;
import dev.pergola.storage.error.ErrorCode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.http.javadsl.model.ContentTypes;
import org.apache.pekko.http.javadsl.model.HttpHeader;
import org.apache.pekko.http.javadsl.model.HttpMethod;
import org.apache.pekko.http.javadsl.model.HttpMethods;
import org.apache.pekko.http.javadsl.model.HttpRequest;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.headers.Allow;
import org.jspecify.annotations.Nullable;

/** Decides what a request is for and whether its caller may make it. Every failure becomes a problem document. */
final class Routes {
    /** A database, its folder, and the token that opens it alone, for this run. */
    record Served(Pergola database, Path folder, Token runToken) {}

    private static final String BEARER = "Bearer ";
    private static final List<String> HEALTH_PATH = List.of("health");
    private static final List<String> DATABASES_PATH = List.of("v1", "db");
    private static final HttpResponse HEALTHY =
            HttpResponse.create().withEntity(ContentTypes.APPLICATION_JSON, "{\"status\":\"ok\"}\n");

    private final Map<String, Served> databases;
    private final Token admin;
    private final Ceiling ceiling;
    private final Traffic traffic;
    private final ActorSystem system;
    private final WrittenReplies replies = new WrittenReplies();
    private final ImportRoute imports;

    Routes(Map<String, Served> databases, Token admin, Ceiling ceiling, Traffic traffic, ActorSystem system) {
        this.databases = databases;
        this.admin = admin;
        this.ceiling = ceiling;
        this.traffic = traffic;
        this.system = system;
        this.imports = new ImportRoute(replies, system);
    }

    CompletionStage<HttpResponse> answer(HttpRequest request, Connection connection) {
        try {
            return route(request, connection).exceptionally(Problems::response);
        } catch (RuntimeException e) {
            return unread(request, Problems.response(e));
        }
    }

    private CompletionStage<HttpResponse> route(HttpRequest request, Connection connection) {
        if (traffic.isDraining()) {
            return refuse(request, ErrorCode.DATABASE_CLOSED, "The server is stopping. Nothing was run.");
        }
        List<String> path = new ArrayList<>();
        request.getUri().pathSegments().forEach(path::add);
        if (path.equals(HEALTH_PATH)) {
            return unread(request, request.method().equals(HttpMethods.GET) ? HEALTHY : wrongMethod(HttpMethods.GET));
        }
        String name = path.size() > 2 && path.subList(0, 2).equals(DATABASES_PATH) ? path.get(2) : null;
        Served served = name == null ? null : databases.get(name);
        if (!isAuthorized(request, served)) {
            return refuse(
                    request,
                    ErrorCode.UNAUTHORIZED,
                    "The token is missing or wrong. Send the header Authorization: Bearer TOKEN.");
        } else if (name == null
                || !(isQuery(path)
                        || WeightedPathRoute.isAt(path)
                        || isAt(path, ImportRoute.PATH)
                        || isAt(path, ExportRoute.PATH)
                        || OperationRoute.matches(path.subList(3, path.size())))) {
            return refuse(
                    request,
                    ErrorCode.NOT_FOUND,
                    "There is nothing at " + request.getUri().getPathString()
                            + ". Queries go to POST /v1/db/{db}/query.");
        } else if (served == null) {
            return refuse(
                    request,
                    ErrorCode.DATABASE_NOT_FOUND,
                    "This server has no database " + name + ". It serves " + String.join(", ", databases.keySet())
                            + ".");
        } else if (!request.method().equals(HttpMethods.POST)) {
            return unread(request, wrongMethod(HttpMethods.POST));
        } else if (WeightedPathRoute.isAt(path)) {
            return RequestBody.read(
                    request,
                    system,
                    body -> WeightedPathRoute.answer(served.database().graph(path.get(4)), body, ceiling, connection));
        } else if (isAt(path, ImportRoute.PATH)) {
            return imports.respond(served, request, connection);
        } else if (isAt(path, ExportRoute.PATH)) {
            return ExportRoute.respond(served.database(), replies, request, connection)
                    .exceptionally(Problems::response)
                    .thenCompose(response -> unread(request, response));
        } else if (!isQuery(path)) {
            return unread(
                    request,
                    OperationRoute.respond(served.database().operations(), path.get(4), replies, request, connection));
        }
        return RequestBody.read(
                request, system, body -> query(served.database(), QueryRequest.read(body), request, connection));
    }

    private CompletionStage<HttpResponse> query(
            Pergola database, QueryRequest query, HttpRequest request, Connection connection) {
        Ceiling.Grant grant = ceiling.grant(query.options());
        AsyncRows rows = database.queryAsync(query.query(), query.parameters(), grant.options());
        if (header(request, "accept").toLowerCase(Locale.ROOT).contains(ReplyFormat.NDJSON_MEDIA_TYPE)) {
            return StreamedReply.respond(
                    new EncodedRows(rows, ReplyFormat.NDJSON, grant.warnings(), connection),
                    connection,
                    request.protocol());
        }
        EncodedRows encoded = new EncodedRows(rows, ReplyFormat.JSON, grant.warnings(), connection);
        return new WholeReply(encoded, grant.memoryBytes(), connection, system.dispatcher()).respond();
    }

    private static boolean isQuery(List<String> path) {
        return isAt(path, "query");
    }

    private static boolean isAt(List<String> path, String last) {
        return path.size() == 4 && path.get(3).equals(last);
    }

    private boolean isAuthorized(HttpRequest request, @Nullable Served served) {
        String credentials = header(request, "authorization");
        if (!credentials.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return false;
        }
        String offered = credentials.substring(BEARER.length()).strip();
        return admin.matches(offered) || (served != null && served.runToken().matches(offered));
    }

    private static String header(HttpRequest request, String name) {
        return request.getHeader(name).map(HttpHeader::value).orElse("");
    }

    private static HttpResponse wrongMethod(HttpMethod allowed) {
        return Problems.response(new Problem(
                        405, ErrorCode.INVALID_ARGUMENT, "This address takes only " + allowed.value() + "."))
                .addHeader(Allow.create(allowed));
    }

    private CompletionStage<HttpResponse> refuse(HttpRequest request, ErrorCode code, String detail) {
        return unread(request, Problems.response(new Problem(code, detail)));
    }

    private CompletionStage<HttpResponse> unread(HttpRequest request, HttpResponse response) {
        return RequestBody.skip(request, system).thenApply(skipped -> response);
    }
}
