package dev.pergola.query.budget;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.TreeMap;

/** What each step of one run has done, for {@code EXPLAIN ANALYZE}. Thread-safe. */
public final class Profile {
    /** The time and the edges include those of the steps that this one pulls its rows from. */
    public record Totals(long rows, long nanos, long expandedEdges) {
        public static final Totals NONE = new Totals(0, 0, 0);
    }

    private final IdentityHashMap<Object, Totals> bySteps = new IdentityHashMap<>();

    private final IdentityHashMap<Object, Map<String, Long>> figures = new IdentityHashMap<>();

    synchronized void addFigure(Object owner, String name, long count) {
        figures.computeIfAbsent(owner, unused -> new TreeMap<>()).merge(name, count, Long::sum);
    }

    /** Each as a space and {@code name=count}. */
    public synchronized String figuresOf(Object owner) {
        StringBuilder text = new StringBuilder();
        figures.getOrDefault(owner, Map.of())
                .forEach((name, count) ->
                        text.append(' ').append(name).append('=').append(count));
        return text.toString();
    }

    synchronized void add(Object step, long rows, long nanos, long expandedEdges) {
        Totals known = of(step);
        bySteps.put(step, new Totals(known.rows + rows, known.nanos + nanos, known.expandedEdges + expandedEdges));
    }

    public synchronized Totals of(Object step) {
        return bySteps.getOrDefault(step, Totals.NONE);
    }
}
