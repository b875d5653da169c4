package dev.pergola.query.mapping;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import java.util.List;

/**
 * A property of the elements of one table.
 *
 * @param value computes it from a row, where slot i is column i of the table
 * @param text the expression as the definition spells it
 * @param kinds the set of kinds that it may have
 */
public record MappedProperty(String name, Expr value, List<Slot> columns, String text, int kinds) {
    public static MappedProperty of(String name, Expr value, String text, int kinds) {
        return new MappedProperty(name, value, List.copyOf(Expr.slotsOf(List.of(value))), text, kinds);
    }
}
