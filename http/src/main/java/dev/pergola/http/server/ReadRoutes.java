package dev.pergola.http.server;

import dev.pergola.GraphReads;
import dev.pergola.access.Role;
import dev.pergola.http.wire.ReadRequest;
import dev.pergola.http.wire.RouteRequest;
import dev.pergola.storage.value.StorableValues;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.http.javadsl.model.HttpResponse;

/** The routes that find elements, expand, traverse and search for paths. */
final class ReadRoutes {
    private ReadRoutes() {}

    static List<ApiRoute> all() {
        List<ApiRoute> routes = new ArrayList<>();
        for (ReadRequest read : ReadRequest.values()) {
            routes.add(ApiRoute.post(ApiRoute.GRAPH + "/" + read.route(), Role.READ, read.summary())
                    .inSessions()
                    .takes(read.schema())
                    // Each level of a condition is an object and a list.
                    .withValuesInside(2 * StorableValues.MAX_NESTING)
                    .givesRows()
                    .to(exchange -> Replies.rows(
                            exchange,
                            exchange.target(GraphReads.class)
                                    .queryAsync(read.read(exchange.body()), exchange.options()))));
        }
        routes.add(ApiRoute.post(
                        ApiRoute.GRAPH + "/weighted-shortest-path",
                        Role.READ,
                        "Finds a cheapest path, or one for each of a batch of routes.")
                .inSessions()
                .takes(RouteRequest.SCHEMA)
                .gives(RouteRequest.REPLY)
                .to(ReadRoutes::weighted));
        return routes;
    }

    private static CompletionStage<HttpResponse> weighted(Exchange exchange) {
        RouteRequest request = RouteRequest.read(exchange.body());
        return Replies.later(
                exchange,
                exchange.target(GraphReads.class)
                        .weightedShortestPathsAsync(
                                request.routes(), request.options().withQueryOptions(exchange.options())),
                paths -> request.reply(paths, exchange.grant().warnings()));
    }
}
