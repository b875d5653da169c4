package dev.pergola.http.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pergola.access.Role;
import dev.pergola.actors.Background;
import dev.pergola.http.wire.Document;
import dev.pergola.http.wire.Schema;
import dev.pergola.http.wire.TokenFields;
import dev.pergola.http.wire.Values;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.pekko.http.javadsl.model.ContentTypes;
import org.apache.pekko.http.javadsl.model.HttpResponse;

/** The routes that tell of the server itself. */
final class ServerRoutes {
    private static final String METRICS_TYPE = "text/plain";

    private static final Schema DATABASE = Schema.object("Database")
            .field("name", Schema.TEXT, "Its folder's name.")
            .field("role", Schema.choice(Role.values()), "The caller's role in it.")
            .optional("token", TokenFields.TOKEN, "The caller's token, if it is a stored one.");

    private ServerRoutes() {}

    static List<ApiRoute> all(ServerOptions options, Supplier<Document> openApi) {
        return List.of(
                ApiRoute.ofServer("/health", null, "Answers once the databases are open.")
                        .gives(Schema.object("Health").field("status", Schema.choice(List.of("ok")), "Always ok."))
                        .to(exchange -> Replies.json(exchange, Map.of("status", "ok"))),
                ApiRoute.ofServer(
                                "/metrics",
                                options.publicMetrics() ? null : Role.ADMIN,
                                "Gives the metrics in Prometheus's text format.")
                        .gives(METRICS_TYPE, Schema.TEXT)
                        .to(exchange -> CompletableFuture.supplyAsync(
                                () -> HttpResponse.create()
                                        .withEntity(
                                                Metrics.FORMAT,
                                                exchange.services()
                                                        .metrics()
                                                        .scrape()
                                                        .getBytes(UTF_8)),
                                Background.UNBOUNDED)),
                ApiRoute.ofServer("/openapi.json", Role.READ, "Describes these routes.")
                        .gives(Schema.MAP)
                        .to(exchange -> completedFuture(HttpResponse.create()
                                .withEntity(ContentTypes.APPLICATION_JSON, Values.PLAIN.write(openApi.get())))),
                ApiRoute.ofServer("/v1/db", Role.READ, "Lists the databases that the token opens.")
                        .gives(Schema.object("Databases").field("databases", DATABASE.list(), "In the server's order."))
                        .to(exchange -> Replies.json(exchange, Map.of("databases", opened(exchange)))),
                ApiRoute.get("", Role.READ, "Tells the caller its role in a database.")
                        .unqueued()
                        .gives(DATABASE)
                        .to(exchange -> Replies.json(exchange, describe(exchange.served(), exchange.caller()))));
    }

    private static List<Document> opened(Exchange exchange) {
        Caller caller = exchange.caller();
        Collection<Served> databases =
                caller.home() == null ? exchange.services().databases().values() : List.of(caller.home());
        return databases.stream().map(served -> describe(served, caller)).toList();
    }

    private static Document describe(Served served, Caller caller) {
        return new Document()
                .with("name", served.name())
                .with("role", caller.role())
                .with("token", caller.token() == null ? null : TokenFields.write(caller.token()));
    }
}
