package dev.pergola.query;

import dev.pergola.query.path.Heading;
import dev.pergola.query.path.weighted.WeightedQuery;
import dev.pergola.storage.value.Edge;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A cheapest path from each source to the target at the same position. Each pair gives one row with {@link #COLUMNS},
 * whose cost is NULL if there is no path.
 *
 * @param labels the edge labels to follow; all, if empty
 * @param property holds the weights, unless there is a function
 */
public record RouteQuery(
        LongList sources,
        LongList targets,
        Heading heading,
        List<String> labels,
        @Nullable String property,
        @Nullable ToDoubleFunction<Edge> function,
        boolean fromBothEnds,
        WeightedQuery.@Nullable Estimate estimate,
        int maxHops,
        @Nullable Number maxCost) {
    public static final List<String> COLUMNS = List.of("cost", "vertices", "edges", "expandedStates", "expandedEdges");
}
