package dev.pergola.actors;

import dev.pergola.query.budget.Budget;
import org.jspecify.annotations.Nullable;

/**
 * How one call runs.
 *
 * @param graph null for the graph that its conversation uses
 */
public record CallOptions(
        @Nullable String graph, Budget budget, @Nullable String requestId) {}
