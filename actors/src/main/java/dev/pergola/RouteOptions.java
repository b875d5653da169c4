package dev.pergola;

import dev.pergola.query.RouteQuery;
import dev.pergola.query.path.Heading;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Edge;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * How to search for a cheapest path. Immutable. At first it follows all outgoing edges with Dijkstra's search, with no
 * limit on hops or cost. A weight function and a heuristic may run on the database's threads, and must not block.
 */
public final class RouteOptions {
    /** They all find the same cost. */
    public enum Algorithm {
        DIJKSTRA,
        /** Without a heuristic, the same as {@link #DIJKSTRA}. */
        A_STAR,
        BIDIRECTIONAL_DIJKSTRA
    }

    /** Guides A*. A path is sure to be a cheapest one only if the estimate is never too high. */
    @FunctionalInterface
    public interface Heuristic {
        /** A lower bound on the cost between two vertices, which is finite and not negative. */
        double estimate(long vertex, long target);
    }

    private final @Nullable String property;
    private final @Nullable ToDoubleFunction<Edge> function;
    private @Nullable Algorithm algorithm;
    private @Nullable Heuristic heuristic;
    private List<String> labels = List.of();
    private Heading heading = Heading.OUT;
    private int maxHops = Integer.MAX_VALUE;
    private @Nullable Number maxCost;
    private QueryOptions queryOptions = QueryOptions.DEFAULT;

    private RouteOptions(@Nullable String property, @Nullable ToDoubleFunction<Edge> function) {
        this.property = property;
        this.function = function;
    }

    /** Weights from an edge property, which holds integers or floats. */
    public static RouteOptions byProperty(String name) {
        return new RouteOptions(Objects.requireNonNull(name, "name"), null);
    }

    /** Weights from a function. It is slower than a property, since each edge is read whole. */
    public static RouteOptions byFunction(ToDoubleFunction<Edge> weight) {
        return new RouteOptions(null, Objects.requireNonNull(weight, "weight"));
    }

    public RouteOptions withAlgorithm(Algorithm choice) {
        return with(copy -> copy.algorithm = Objects.requireNonNull(choice, "choice"));
    }

    /** Only A* uses it, and is then the algorithm unless another is chosen. */
    public RouteOptions withHeuristic(Heuristic estimate) {
        return with(copy -> copy.heuristic = Objects.requireNonNull(estimate, "estimate"));
    }

    /** Follows only edges with one of these labels; or all edges, if none is given. */
    public RouteOptions withLabels(String... names) {
        return with(copy -> copy.labels = List.of(names));
    }

    public RouteOptions withHeading(Heading direction) {
        return with(copy -> copy.heading = Objects.requireNonNull(direction, "direction"));
    }

    /** Finds the cheapest among the paths of at most so many edges. */
    public RouteOptions withMaxHops(long hops) {
        require(hops >= 0, "maxHops must be at least 0, not " + hops + ".");
        return with(copy -> copy.maxHops = (int) Math.min(hops, Integer.MAX_VALUE));
    }

    /** Finds no path that costs more, and searches no further than that. */
    public RouteOptions withMaxCost(Number cost) {
        require(cost.doubleValue() >= 0, "maxCost must be at least 0, not " + cost + ".");
        return with(copy -> copy.maxCost = cost);
    }

    /** The timeout and the other budgets, which are errors when they run out. */
    public RouteOptions withQueryOptions(QueryOptions options) {
        return with(copy -> copy.queryOptions = Objects.requireNonNull(options, "options"));
    }

    public Algorithm algorithm() {
        return Objects.requireNonNullElse(algorithm, heuristic == null ? Algorithm.DIJKSTRA : Algorithm.A_STAR);
    }

    public QueryOptions queryOptions() {
        return queryOptions;
    }

    /** The property that holds the weights, or null if a function gives them. */
    public @Nullable String property() {
        return property;
    }

    /** Whether the search would call a weight function or a heuristic, which only this process can run. */
    public boolean callsBack() {
        return function != null || (heuristic != null && algorithm() == Algorithm.A_STAR);
    }

    public List<String> labels() {
        return labels;
    }

    public Heading heading() {
        return heading;
    }

    public int maxHops() {
        return maxHops;
    }

    public @Nullable Number maxCost() {
        return maxCost;
    }

    RouteQuery queryFor(List<Route> routes) {
        return new RouteQuery(
                LongArrayList.toList(routes.stream().mapToLong(Route::source)),
                LongArrayList.toList(routes.stream().mapToLong(Route::target)),
                heading,
                labels,
                property,
                function,
                algorithm() == Algorithm.BIDIRECTIONAL_DIJKSTRA,
                algorithm() == Algorithm.A_STAR && heuristic != null ? this::checkedEstimate : null,
                maxHops,
                maxCost);
    }

    private double checkedEstimate(long vertex, long target) {
        double estimate;
        try {
            estimate = Objects.requireNonNull(heuristic).estimate(vertex, target);
        } catch (RuntimeException e) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT, "The heuristic failed on the vertex " + vertex + ": " + e, e);
        }
        if (estimate >= 0 && estimate <= Double.MAX_VALUE) {
            return estimate;
        }
        throw new CodedException(
                ErrorCode.INVALID_ARGUMENT,
                "The heuristic gave " + estimate + " for the vertex " + vertex + ". It must give a finite number of at"
                        + " least 0.");
    }

    private RouteOptions with(Consumer<RouteOptions> change) {
        RouteOptions copy = new RouteOptions(property, function);
        copy.algorithm = algorithm;
        copy.heuristic = heuristic;
        copy.labels = labels;
        copy.heading = heading;
        copy.maxHops = maxHops;
        copy.maxCost = maxCost;
        copy.queryOptions = queryOptions;
        change.accept(copy);
        return copy;
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new PergolaException(ErrorCode.INVALID_ARGUMENT, problem);
        }
    }
}
