package dev.pergola.query.budget;

import java.util.IdentityHashMap;

/** What each step of one run has done, for {@code EXPLAIN ANALYZE}. Thread-safe. */
public final class Profile {
    /** The time and the edges include those of the steps that this one pulls its rows from. */
    public record Totals(long rows, long nanos, long expandedEdges) {
        public static final Totals NONE = new Totals(0, 0, 0);
    }

    private final IdentityHashMap<Object, Totals> bySteps = new IdentityHashMap<>();

    synchronized void add(Object step, long rows, long nanos, long expandedEdges) {
        Totals known = of(step);
        bySteps.put(step, new Totals(known.rows + rows, known.nanos + nanos, known.expandedEdges + expandedEdges));
    }

    public synchronized Totals of(Object step) {
        return bySteps.getOrDefault(step, Totals.NONE);
    }
}
