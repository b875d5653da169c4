package dev.pergola.http.server;

import dev.pergola.AsyncRows;
import dev.pergola.Session;
import dev.pergola.Statements;
import dev.pergola.Steps;
import dev.pergola.access.Role;
import dev.pergola.http.wire.Headers;
import dev.pergola.http.wire.ImportPart;
import dev.pergola.http.wire.QueryRequest;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.http.javadsl.model.HttpHeader;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.headers.RawHeader;
import org.jspecify.annotations.Nullable;

/** The routes that run statements. */
final class QueryRoutes {
    private QueryRoutes() {}

    static List<ApiRoute> all() {
        return List.of(
                ApiRoute.post("/query", Role.READ, "Runs statements. Those that write need the write role.")
                        .inSessions()
                        .takes(QueryRequest.SCHEMA)
                        .withValuesInside(2)
                        .givesRows()
                        .to(QueryRoutes::query),
                ApiRoute.post(
                                "/sessions/{id}/next",
                                Role.READ,
                                "Runs the next statement of a text that was sent stepwise.")
                        .inSessions()
                        .givesRows()
                        .to(QueryRoutes::next));
    }

    private static CompletionStage<HttpResponse> query(Exchange exchange) {
        QueryRequest query = QueryRequest.read(exchange.body());
        Sessions.Held session = exchange.session();
        Statements target = session == null ? exchange.database() : session.as(Statements.class);
        if (!query.stepwise()) {
            AsyncRows rows = target.queryAsync(query.query(), query.parameters(), exchange.options());
            return withStateOf(session, exchange, Replies.rows(exchange, rows));
        }
        Steps steps = target.steps(query.query(), query.parameters(), exchange.options());
        HeldSteps held = new HeldSteps(steps, session, exchange.grant(), exchange.bodyBytes());
        return step(exchange, exchange.served().sessions().prepare(exchange.caller(), held));
    }

    private static CompletionStage<HttpResponse> next(Exchange exchange) {
        Sessions sessions = exchange.served().sessions();
        Sessions.Held held = sessions.use(exchange.path("id"), exchange.caller(), exchange.lifetime);
        exchange.continueUnder(held.as(HeldSteps.class).grant());
        // It is not found while a step runs, so two requests cannot both run one.
        if (!held.forget()) {
            throw sessions.unknown();
        }
        return step(exchange, held);
    }

    private static CompletionStage<HttpResponse> step(Exchange exchange, Sessions.Held held) {
        HeldSteps steps = held.as(HeldSteps.class);
        CompletionStage<HttpResponse> reply = steps.next()
                .thenCompose(rows -> Replies.rows(exchange, rows))
                .thenApply(response -> {
                    if (steps.hasNext()) {
                        String id = held.keep(exchange.lifetime)
                                .orElseThrow(
                                        () -> new CodedException(
                                                ErrorCode.CANCELLED,
                                                "The text was cancelled after one of its statements had run. Those after it were not run."));
                        return response.addHeader(RawHeader.create(Headers.NEXT, id));
                    }
                    held.close();
                    return response;
                })
                .whenComplete((response, failure) -> {
                    if (failure != null) {
                        held.close();
                    }
                });
        return withStateOf(steps.session(), exchange, reply);
    }

    /**
     * A session of statements is kept only while it has a transaction, and its client remembers the {@code USE}. Both are
     * settled when the reply begins, since only a read outside a transaction is still running then.
     */
    private static CompletionStage<HttpResponse> withStateOf(
            Sessions.@Nullable Held held, Exchange exchange, CompletionStage<HttpResponse> reply) {
        if (held == null || !held.is(Session.class)) {
            return reply;
        }
        return reply.exceptionally(failure -> Replies.failure(exchange, failure))
                .thenApply(response -> {
                    Session session = held.as(Session.class);
                    Session.State state = session.state();
                    String graph = session.graph();
                    List<HttpHeader> headers = new ArrayList<>();
                    if (state == Session.State.AUTO_COMMIT) {
                        held.forget();
                    } else {
                        Optional<String> id = held.keep(exchange.lifetime);
                        id.ifPresent(kept -> headers.add(RawHeader.create(Headers.SESSION, kept)));
                        state = id.isPresent() ? state : Session.State.FAILED;
                    }
                    headers.add(
                            RawHeader.create(Headers.SESSION_STATE, state.name().toLowerCase(Locale.ROOT)));
                    if (graph != null) {
                        headers.add(RawHeader.create(Headers.SESSION_GRAPH, ImportPart.encode(graph)));
                    }
                    return response.addHeaders(headers);
                });
    }
}
