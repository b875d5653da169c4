package dev.pergola;

import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How one call runs. Immutable; start from {@link #DEFAULT}. Limits hold for each statement of the call. */
public final class QueryOptions {
    /** The default graph, and the budget of the database's {@link Settings}. */
    public static final QueryOptions DEFAULT = new QueryOptions(null, Map.of(), null);

    private final @Nullable String graph;
    private final Map<Limit, Long> limits;
    private final @Nullable String requestId;

    private QueryOptions(@Nullable String graph, Map<Limit, Long> limits, @Nullable String requestId) {
        this.requestId = requestId;
        this.graph = graph;
        this.limits = limits;
    }

    /** The graph that statements use until one says {@code USE}. Null means the default graph. */
    public QueryOptions withGraph(@Nullable String name) {
        return new QueryOptions(name, limits, requestId);
    }

    /**
     * Makes the call one transaction that commits at most once. For 24 hours at least, a call on the same graph with the
     * same ID and content gets the first one's counts, as {@link Summary#replayed}; with other content it fails with
     * {@code request_conflict}.
     *
     * @param id 1 to 256 characters, or null for none
     */
    public QueryOptions withRequestId(@Nullable String id) {
        return new QueryOptions(graph, limits, id);
    }

    /** Time spent waiting for the caller to ask for more rows does not count. */
    public QueryOptions withTimeout(Duration timeout) {
        return withLimit(
                Limit.TIMEOUT,
                EmbeddedPergola.coded(() -> Budget.DEFAULT.withTimeout(timeout).timeoutMs()));
    }

    public QueryOptions withoutTimeout() {
        return withLimit(Limit.TIMEOUT, Budget.UNLIMITED);
    }

    /** Replaces one part of the database's budget, upwards or downwards, with a value of 1 or more. */
    public QueryOptions withLimit(Limit limit, long value) {
        EmbeddedPergola.coded(() -> Budget.DEFAULT.with(limit, value));
        Map<Limit, Long> changed = new EnumMap<>(Limit.class);
        changed.putAll(limits);
        changed.put(limit, value);
        return new QueryOptions(graph, Map.copyOf(changed), requestId);
    }

    /** Replaces every part of the database's budget. */
    public QueryOptions withBudget(Budget budget) {
        QueryOptions options = this;
        for (Limit limit : Limit.values()) {
            options = options.withLimit(limit, budget.get(limit));
        }
        return options;
    }

    public @Nullable String graph() {
        return graph;
    }

    public @Nullable String requestId() {
        return requestId;
    }

    /** The parts of the budget that these options set. */
    public Map<Limit, Long> limits() {
        return limits;
    }

    Budget applyTo(Budget defaults) {
        if (limits.isEmpty()) {
            return defaults;
        }
        Budget budget = defaults;
        for (Map.Entry<Limit, Long> limit : limits.entrySet()) {
            budget = budget.with(limit.getKey(), limit.getValue());
        }
        return budget;
    }
}
