package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.Heading;
import dev.pergola.query.path.shape.Selection;
import dev.pergola.query.path.shape.Shape;
import dev.pergola.query.path.shape.Strategy;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An edge pattern between two vertices, or a whole path pattern that one search matches.
 *
 * @param edges for a shape, its first edge, which serves only estimates
 * @param reversed whether it is followed from the pattern's right to its left
 * @param text what stands between the brackets, or between the ends of a shape, for {@code EXPLAIN}
 */
public record Hop(
        Slot from, Slot to, EdgeChoice edges, @Nullable Repeat repeat, boolean reversed, String text) {
    /**
     * The bounds on a path's length, and the slots for its list of edges and for its length.
     *
     * @param shortest whether there is one path for each pair of ends
     * @param shape null for walks over one kind of edge
     * @param depthFirst whether that one path is the first that a depth-first search finds
     */
    public record Repeat(
            int min,
            int max,
            boolean shortest,
            Slot list,
            Slot length,
            @Nullable Shape shape,
            boolean depthFirst) {}

    public static Hop of(Shape shape, String text) {
        Selection selection = shape.selection();
        Repeat repeat = new Repeat(
                shape.minLength(),
                shape.maxLength(),
                selection != null && selection.onePath(),
                shape.totals().edges(),
                shape.totals().length(),
                shape,
                false);
        return new Hop(
                shape.end(false), shape.end(true), shape.legs().get(0).edges().get(0), repeat, false, text);
    }

    /** A quantifier as text. */
    public static String bounds(int min, int max) {
        return "{" + min + "," + (max == Integer.MAX_VALUE ? "" : max) + "}";
    }

    public @Nullable Shape shape() {
        return repeat == null ? null : repeat.shape();
    }

    Hop turned() {
        return new Hop(to, from, edges.reversed(), repeat, !reversed, text);
    }

    /** One edge of its walks, without their conditions. */
    Hop once(Slot near, Slot far) {
        EdgeChoice plain = new EdgeChoice(edges.heading(), edges.labels(), edges.edge(), List.of(), List.of());
        return new Hop(near, far, plain, null, reversed, text);
    }

    Hop with(EdgeChoice newEdges) {
        return new Hop(from, to, newEdges, repeat, reversed, text);
    }

    /** The slots that it defines, other than its ends. */
    public List<Slot> ownSlots() {
        if (repeat == null) {
            return List.of(edges.edge());
        }
        return repeat.shape() == null
                ? List.of(repeat.list(), repeat.length())
                : repeat.shape().ownSlots();
    }

    /** All that it evaluates. */
    public List<Expr> expressions() {
        Shape shape = shape();
        return shape == null ? edges.conditions() : shape.expressions();
    }

    /** What must be bound before it is followed, beside one of its ends. */
    public Set<Slot> outerSlots() {
        Shape shape = shape();
        if (shape != null) {
            return shape.outerSlots();
        }
        Set<Slot> slots = Expr.slotsOf(edges.conditions());
        slots.removeIf(slot -> slot.source() == edges.edge().index());
        return slots;
    }

    /** How it is followed, for {@code EXPLAIN}. The arguments are those of its {@link Step.Follow}. */
    String method(boolean into, boolean endsOnly, List<Slot> kept) {
        if (repeat == null) {
            return into ? "ExpandInto" : "Expand";
        } else if (repeat.shape() != null) {
            return new Strategy(repeat.shape(), reversed, into, endsOnly, kept).name();
        } else if (endsOnly) {
            return into ? "BidirectionalSearch" : "BreadthFirstSearch";
        }
        return "Walk";
    }

    @Override
    public String toString() {
        Shape shape = shape();
        if (shape != null) {
            return shape.describe(text) + " from " + from;
        }
        String where = edges.conditions().isEmpty() ? "" : " WHERE " + Expr.join(edges.conditions(), " AND ");
        return "(" + from + ")" + (edges.heading() == Heading.IN ? "<-[" : "-[") + text + where
                + (edges.heading() == Heading.OUT ? "]->" : "]-")
                + (repeat == null ? "" : bounds(repeat.min(), repeat.max())) + "(" + to + ")";
    }
}
