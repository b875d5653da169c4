package dev.pergola.actors;

import dev.pergola.query.budget.Budget;
import org.jspecify.annotations.Nullable;

/**
 * How one call runs.
 *
 * @param graph null for the graph that its conversation uses
 * @param readOnly whether all that could change the database is {@code forbidden}
 * @param ceiling what the statements of a text may use together, if that is bounded
 */
public record CallOptions(
        @Nullable String graph,
        Budget budget,
        @Nullable String requestId,
        boolean readOnly,
        @Nullable Budget ceiling) {}
