package dev.pergola.http.server;

import dev.pergola.Graph;
import dev.pergola.WeightedPath;
import dev.pergola.http.wire.RouteRequest;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.http.javadsl.model.ContentTypes;
import org.apache.pekko.http.javadsl.model.HttpResponse;

/** Answers {@code POST /v1/db/{db}/graphs/{graph}/weighted-shortest-path}. */
final class WeightedPathRoute {
    private WeightedPathRoute() {}

    /** Whether the segments of an address, which starts with a database, name this route. */
    static boolean isAt(List<String> path) {
        return path.size() == 6 && path.get(3).equals("graphs") && path.get(5).equals("weighted-shortest-path");
    }

    static CompletionStage<HttpResponse> answer(Graph graph, byte[] body, Ceiling ceiling, Connection connection) {
        RouteRequest request = RouteRequest.read(body);
        Ceiling.Grant grant = ceiling.grant(request.options().queryOptions());
        CompletableFuture<List<Optional<WeightedPath>>> search = graph.weightedShortestPathsAsync(
                        request.routes(), request.options().withQueryOptions(grant.options()))
                .toCompletableFuture();
        Runnable cancellation = () -> search.cancel(false);
        connection.watch(cancellation);
        return search.whenComplete((paths, error) -> connection.unwatch(cancellation))
                .thenApply(paths -> HttpResponse.create()
                        .withEntity(ContentTypes.APPLICATION_JSON, request.reply(paths, grant.warnings())));
    }
}
