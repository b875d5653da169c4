package dev.pergola.query.mapping;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.model.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A property of the elements of one table.
 *
 * @param value computes it from a row, where slot i is column i of the table
 * @param text the expression as the definition spells it
 * @param kinds the set of kinds that it may have
 * @param type null if only its values show that
 */
public record MappedProperty(
        String name,
        Expr value,
        List<Slot> columns,
        String text,
        int kinds,
        @Nullable ColumnType type) {
    public static MappedProperty of(String name, Expr value, String text, int kinds, @Nullable ColumnType type) {
        return new MappedProperty(name, value, List.copyOf(Expr.slotsOf(List.of(value))), text, kinds, type);
    }
}
