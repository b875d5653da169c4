package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.Heading;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An edge pattern between two vertices.
 *
 * @param reversed whether it is followed from the pattern's right to its left
 * @param text what stands between the brackets, for {@code EXPLAIN}
 */
public record Hop(
        Slot from, Slot to, EdgeChoice edges, @Nullable Repeat repeat, boolean reversed, String text) {

    /** A quantifier, and the slots for each path's list of edges and for its length. */
    public record Repeat(int min, int max, boolean shortest, Slot list, Slot length) {}

    Hop turned() {
        return new Hop(to, from, edges.reversed(), repeat, !reversed, text);
    }

    Hop with(EdgeChoice newEdges) {
        return new Hop(from, to, newEdges, repeat, reversed, text);
    }

    /** The vertex that its edges point to, if they have one direction. */
    @Nullable
    Slot target() {
        return edges.heading() == Heading.EITHER ? null : edges.heading() == Heading.OUT ? to : from;
    }

    /** The slots that it defines, other than vertices. */
    public List<Slot> ownSlots() {
        return repeat == null ? List.of(edges.edge()) : List.of(repeat.list(), repeat.length());
    }

    /** What its conditions read, other than the edge. */
    Set<Slot> outerSlots() {
        Set<Slot> slots = Expr.slotsOf(edges.conditions());
        slots.removeIf(slot -> slot.source() == edges.edge().index());
        return slots;
    }

    @Override
    public String toString() {
        String where = edges.conditions().isEmpty() ? "" : " WHERE " + Expr.join(edges.conditions(), " AND ");
        String bounds = repeat == null
                ? ""
                : "{" + repeat.min() + "," + (repeat.max() == Integer.MAX_VALUE ? "" : repeat.max()) + "}";
        return "(" + from + ")" + (edges.heading() == Heading.IN ? "<-[" : "-[") + text + where
                + (edges.heading() == Heading.OUT ? "]->" : "]-") + bounds + "(" + to + ")";
    }
}
