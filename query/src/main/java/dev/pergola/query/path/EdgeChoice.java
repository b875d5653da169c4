package dev.pergola.query.path;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/**
 * The edges that a pattern may follow.
 *
 * @param labels the labels, or {@code ANY_LABEL} alone
 * @param edge the slot for one edge
 * @param conditions what each edge of a quantified pattern must meet
 * @param columns the slots to fill that have {@code edge} as their source: the edge itself, and its properties
 */
public record EdgeChoice(Heading heading, IntList labels, Slot edge, List<Expr> conditions, List<Slot> columns) {
    public EdgeChoice reversed() {
        return new EdgeChoice(heading.reversed(), labels, edge, conditions, columns);
    }

    public EdgeChoice filling(List<Slot> newColumns) {
        return new EdgeChoice(heading, labels, edge, conditions, newColumns);
    }
}
