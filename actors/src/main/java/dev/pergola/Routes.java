package dev.pergola;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/**
 * Cheapest paths between vertices, which are given by their element IDs. A result is empty if no path is within the
 * limits on hops and cost. An end that does not exist is the error {@code vertex_not_found}.
 */
public interface Routes {
    default Optional<WeightedPath> weightedShortestPath(long source, long target, RouteOptions options) {
        return weightedShortestPaths(List.of(new Route(source, target)), options)
                .get(0);
    }

    /** A result for each route, in order. All see one snapshot and share one budget, and an error fails them all. */
    List<Optional<WeightedPath>> weightedShortestPaths(List<Route> routes, RouteOptions options);

    /** {@link #weightedShortestPaths} without blocking. Cancelling the stage's future cancels the search. */
    CompletionStage<List<Optional<WeightedPath>>> weightedShortestPathsAsync(List<Route> routes, RouteOptions options);
}
