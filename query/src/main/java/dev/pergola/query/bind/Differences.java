package dev.pergola.query.bind;

import dev.pergola.query.expr.AllDifferent;
import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Hop;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.query.syntax.PathPattern.Mode;
import dev.pergola.storage.access.GraphReader;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/**
 * Says as conditions that the elements of several hops differ. There is one for each pair, so that it is checked as
 * soon as both are bound, in whatever order the planner takes them.
 */
final class Differences {
    /** With more elements than this, there is one condition for all. */
    private static final int MOST_PAIRED = 16;

    private Differences() {}

    /** For a path whose hops are single edges. */
    static void addMode(Mode mode, List<Slot> vertices, List<Hop> hops, List<Expr> conditions) {
        if (mode == Mode.TRAIL) {
            addEdges(hops, conditions);
        } else if (mode == Mode.ACYCLIC) {
            addVertices(vertices, conditions);
        } else if (mode == Mode.SIMPLE) {
            addVertices(vertices.subList(0, hops.size()), conditions);
            addVertices(vertices.subList(1, vertices.size()), conditions);
        }
    }

    /** Each quantified hop must be a trail by itself. */
    static void addEdges(List<Hop> hops, List<Expr> conditions) {
        if (hops.size() > MOST_PAIRED) {
            conditions.add(
                    new AllDifferent(hops.stream().map(Differences::edgesOf).toList()));
            return;
        }
        for (int i = 1; i < hops.size(); i++) {
            Hop hop = hops.get(i);
            for (Hop other : hops.subList(0, i)) {
                if (hop.repeat() != null || other.repeat() != null) {
                    conditions.add(new AllDifferent(List.of(edgesOf(other), edgesOf(hop))));
                } else if (overlap(hop.edges().labels(), other.edges().labels())) {
                    conditions.add(new Comparison(edgesOf(other), Relation.NOT_EQUAL, edgesOf(hop)));
                }
            }
        }
    }

    private static void addVertices(List<Slot> vertices, List<Expr> conditions) {
        if (vertices.size() > MOST_PAIRED) {
            conditions.add(new AllDifferent(List.copyOf(vertices)));
            return;
        }
        for (int i = 1; i < vertices.size(); i++) {
            for (Slot other : vertices.subList(0, i)) {
                conditions.add(new Comparison(other, Relation.NOT_EQUAL, vertices.get(i)));
            }
        }
    }

    private static Slot edgesOf(Hop hop) {
        return hop.repeat() == null ? hop.edges().edge() : hop.repeat().list();
    }

    private static boolean overlap(IntList some, IntList others) {
        return some.contains(GraphReader.ANY_LABEL)
                || others.contains(GraphReader.ANY_LABEL)
                || some.intStream().anyMatch(others::contains);
    }
}
