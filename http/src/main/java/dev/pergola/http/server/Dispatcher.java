package dev.pergola.http.server;

import dev.pergola.access.Role;
import dev.pergola.actors.Failures;
import dev.pergola.http.access.Token;
import dev.pergola.http.wire.Document;
import dev.pergola.http.wire.Headers;
import dev.pergola.http.wire.Problem;
import dev.pergola.http.wire.Schema;
import dev.pergola.http.wire.Values;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.http.javadsl.model.HttpEntity;
import org.apache.pekko.http.javadsl.model.HttpMethod;
import org.apache.pekko.http.javadsl.model.HttpMethods;
import org.apache.pekko.http.javadsl.model.HttpRequest;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.headers.Allow;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides what a request is for and whether its caller may make it, and takes it from there to its end. Every failure
 * becomes a problem document.
 */
final class Dispatcher {
    private static final List<String> DATABASES_PATH = List.of("v1", "db");
    private static final Logger SLOW_QUERIES = LoggerFactory.getLogger("dev.pergola.slow-queries");

    private final Services services;
    private final Token admin;
    private final ApiRoutes routes;
    private final long slowNanos;

    Dispatcher(Services services, Token admin) {
        this.services = services;
        this.admin = admin;
        this.routes = new ApiRoutes(services.options());
        this.slowNanos = TimeUnit.NANOSECONDS.convert(services.options().slowQuery());
    }

    CompletionStage<HttpResponse> answer(HttpRequest request, Connection connection) {
        Exchange exchange;
        try {
            exchange = admit(request);
        } catch (RuntimeException e) {
            Problem problem = Problems.of(e);
            services.metrics().refused(problem.code());
            HttpResponse refusal = Problems.response(problem);
            return RequestBody.skip(request, services.system())
                    .thenApply(skipped -> problem.status() == 405
                            ? refusal.addHeader(Allow.create(
                                    routes.methodsAt(pathOf(request)).toArray(HttpMethod[]::new)))
                            : refusal);
        }
        services.traffic().add(exchange);
        exchange.lifetime.whenOver(() -> record(exchange));
        connection.carry(exchange.lifetime);
        return receive(exchange).handle((response, failure) -> {
            HttpResponse reply = failure == null ? response : Replies.failure(exchange, failure);
            if (reply.entity() instanceof HttpEntity.Strict) {
                exchange.timeline.finish();
                exchange.lifetime.end();
            }
            return reply;
        });
    }

    /** A caller without a token learns nothing of which databases and routes there are. */
    private Exchange admit(HttpRequest request) {
        if (services.traffic().isDraining()) {
            throw new CodedException(ErrorCode.DATABASE_CLOSED, "The server is stopping. Nothing was run.");
        }
        List<String> path = pathOf(request);
        ApiRoutes.Match match = routes.find(request.method(), path);
        if (match != null && match.route().role() == null) {
            return new Exchange(services, match, request, Caller.NOBODY, null);
        }
        String name = path.size() > 2 && path.subList(0, 2).equals(DATABASES_PATH) ? path.get(2) : null;
        Served served = name == null ? null : services.databases().get(name);
        ApiRoutes.Match asGet = match == null ? routes.find(HttpMethods.GET, path) : null;
        if (asGet != null && asGet.route().role() == null) {
            throw noRoute(request, path);
        }
        Caller caller = Caller.identify(
                Exchange.header(request, "authorization"),
                admin,
                name == null ? services.databases().values() : served == null ? List.of() : List.of(served));
        if (match == null) {
            throw noRoute(request, path);
        } else if (name != null && served == null) {
            throw new CodedException(
                    ErrorCode.DATABASE_NOT_FOUND,
                    "This server has no database " + name + ". It serves "
                            + String.join(", ", services.databases().keySet()) + ".");
        } else if (Exchange.header(request, Headers.READ_ONLY).equals("true")) {
            caller = caller.readOnly();
        }
        caller.require(match.route());
        return new Exchange(services, match, request, caller, served);
    }

    private RuntimeException noRoute(HttpRequest request, List<String> path) {
        List<String> methods =
                routes.methodsAt(path).stream().map(HttpMethod::value).toList();
        return new Problems.Refusal(
                methods.isEmpty()
                        ? new Problem(
                                ErrorCode.NOT_FOUND,
                                "There is nothing at " + request.getUri().getPathString()
                                        + ". Queries go to POST /v1/db/{db}/query, and /openapi.json lists all routes.")
                        : new Problem(
                                405,
                                ErrorCode.INVALID_ARGUMENT,
                                "This address takes only " + String.join(", ", methods) + "."));
    }

    private CompletionStage<HttpResponse> receive(Exchange exchange) {
        HttpRequest request = exchange.request();
        Map<String, Schema> takes = exchange.route().takes();
        if (takes.containsKey(ApiRoute.JSON)) {
            return RequestBody.read(request, services.system(), body -> {
                exchange.receive(body);
                return run(exchange);
            });
        } else if (takes.isEmpty()) {
            return RequestBody.skip(request, services.system()).thenCompose(skipped -> run(exchange));
        }
        try {
            return run(exchange);
        } catch (RuntimeException e) {
            return RequestBody.skip(request, services.system()).thenApply(skipped -> Replies.failure(exchange, e));
        }
    }

    private CompletionStage<HttpResponse> run(Exchange exchange) {
        exchange.enterSession();
        Sessions.Held session = exchange.session();
        // The queries that run may all be waiting for a transaction to end, if it can write.
        boolean mayBeAwaited =
                session != null && session.isTransaction() && exchange.caller().role() != Role.READ;
        return exchange.route().queued() && !mayBeAwaited
                ? services.admission().enter(exchange.lifetime).thenCompose(turn -> handle(exchange))
                : handle(exchange);
    }

    private static CompletionStage<HttpResponse> handle(Exchange exchange) {
        if (exchange.lifetime.isOver()) {
            throw Failures.cancelled();
        }
        exchange.timeline.start();
        return exchange.route().handler().answer(exchange);
    }

    private void record(Exchange exchange) {
        services.metrics().record(exchange);
        if (exchange.route().queued() && exchange.timeline.busyNanos() >= slowNanos) {
            Document entry = RunningQueryRoutes.describe(
                            exchange, new Document().with("database", exchange.databaseName()))
                    .with("outcome", exchange.timeline.outcome());
            entry.remove("waiting");
            // As JSON in ASCII, so that no text can pass for another line or steer a terminal.
            SLOW_QUERIES.warn("{}", Values.writeInAscii(entry));
        }
    }

    private static List<String> pathOf(HttpRequest request) {
        List<String> path = new ArrayList<>();
        request.getUri().pathSegments().forEach(path::add);
        return path;
    }
}
