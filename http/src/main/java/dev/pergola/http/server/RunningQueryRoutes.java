package dev.pergola.http.server;

import dev.pergola.access.Role;
import dev.pergola.http.wire.Document;
import dev.pergola.http.wire.Headers;
import dev.pergola.http.wire.Problem;
import dev.pergola.http.wire.Schema;
import dev.pergola.query.format.Json;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.apache.pekko.http.javadsl.model.ContentTypes;
import org.apache.pekko.http.javadsl.model.HttpResponse;

/** The routes that list and cancel a database's running and waiting queries. */
final class RunningQueryRoutes {
    private static final Schema QUERY = Schema.object("RunningQuery")
            .field("id", Schema.INTEGER, "To cancel it by.")
            .field("route", Schema.TEXT, "Its method and address.")
            .field(
                    "token",
                    Schema.TEXT,
                    "The ID of its token; admin for the server's, local for a command on its folder.")
            .optional("query", Schema.TEXT, "The start of its statements.")
            .field("waiting", Schema.BOOLEAN, "Whether its turn has yet to come.")
            .field("waitedMs", Schema.INTEGER, "How long it waited for that.")
            .field("elapsedMs", Schema.INTEGER, "The time since it arrived.");

    private RunningQueryRoutes() {}

    static List<ApiRoute> all() {
        return List.of(
                ApiRoute.get("/queries", Role.ADMIN, "Lists the queries and operations that run or wait.")
                        .unqueued()
                        .gives(Schema.object("RunningQueries").field("queries", QUERY.list(), "Oldest first."))
                        .to(exchange -> Replies.json(
                                exchange,
                                Map.of(
                                        "queries",
                                        others(exchange).entrySet().stream()
                                                .map(query -> describe(
                                                        query.getValue(), new Document().with("id", query.getKey())))
                                                .toList()))),
                ApiRoute.delete("/queries/{id}", Role.ADMIN, "Cancels one of them.")
                        .unqueued()
                        .gives(Schema.object())
                        .to(RunningQueryRoutes::cancel),
                ApiRoute.delete(
                                "/calls/{name}",
                                Role.READ,
                                "Cancels this token's request with that Pergola-Call header. Its reply tells whether that came in time.")
                        .unqueued()
                        .gives(Schema.object())
                        .to(exchange -> withOwn(exchange, call -> call.lifetime.end())),
                ApiRoute.post(
                                "/calls/{name}/proceed",
                                Role.READ,
                                "Lets this token's import with that Pergola-Call header, and with Pergola-Paced: true, begin its stage.")
                        .unqueued()
                        .gives(Schema.object())
                        .to(exchange -> withOwn(
                                exchange, call -> Optional.ofNullable(call.pace).ifPresent(Pace::proceed))),
                ApiRoute.get(
                                "/calls/{name}",
                                Role.READ,
                                "Tells why this token's recent export with that Pergola-Call header broke off.")
                        .unqueued()
                        .gives(Problem.SCHEMA)
                        .to(RunningQueryRoutes::explainOwn));
    }

    /** Adds what may be shown of a request. */
    static Document describe(Exchange exchange, Document fields) {
        return exchange.timeline.describe(
                fields.with("route", exchange.route().method().value() + " " + exchange.shownPath())
                        .with("token", exchange.caller().id()));
    }

    private static CompletionStage<HttpResponse> cancel(Exchange exchange) {
        long id = Exchange.integer(exchange.path("id"), "query's ID");
        Exchange query = others(exchange).get(id);
        if (query == null) {
            throw new CodedException(ErrorCode.NOT_FOUND, "No query " + id + " is running. It may have just ended.");
        }
        query.lifetime.end();
        return Replies.json(exchange, Map.of());
    }

    private static CompletionStage<HttpResponse> withOwn(Exchange exchange, Consumer<Exchange> action) {
        String name = exchange.path("name");
        for (Exchange other : others(exchange).values()) {
            if (other.caller().id().equals(exchange.caller().id())
                    && Exchange.header(other.request(), Headers.CALL).equals(name)) {
                action.accept(other);
            }
        }
        return Replies.json(exchange, Map.of());
    }

    private static CompletionStage<HttpResponse> explainOwn(Exchange exchange) {
        Problem cause = exchange.services().broken().causeOf(exchange.path("name"), exchange);
        if (cause == null) {
            throw new CodedException(
                    ErrorCode.NOT_FOUND, "No recent export of this token with that name has failed here.");
        }
        return CompletableFuture.completedFuture(
                HttpResponse.create().withEntity(ContentTypes.APPLICATION_JSON, Json.bytes(cause::writeTo)));
    }

    private static SortedMap<Long, Exchange> others(Exchange exchange) {
        SortedMap<Long, Exchange> all = exchange.services().traffic().to(exchange.served());
        all.values().remove(exchange);
        return all;
    }
}
