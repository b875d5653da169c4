package dev.pergola.query.path.weighted;

import dev.pergola.query.path.PathQuery;
import org.jspecify.annotations.Nullable;

/**
 * A cheapest path for each pair of ends.
 *
 * @param paths has a {@code min} of 0 or 1, and among its columns all that the weight reads of an edge
 * @param fromBothEnds whether to search from a known target too; not with an estimate
 * @param estimate makes the search A*
 * @param maxCost paths that cost more are not found
 */
public record WeightedQuery(
        PathQuery paths,
        Weight weight,
        boolean fromBothEnds,
        @Nullable Estimate estimate,
        @Nullable Number maxCost) {
    /** A finite lower bound, of at least 0, on the cost from a vertex to the target. */
    public interface Estimate {
        double between(long vertex, long target);
    }
}
