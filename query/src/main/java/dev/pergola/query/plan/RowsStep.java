package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.table.OnConflict;
import dev.pergola.query.table.RowRules;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Inserts, updates or deletes a row of a table for each row that it is given.
 *
 * @param reached by label, the rules of the table and of those that the actions of foreign keys can reach from it
 * @param row the row to update or delete; null to insert
 * @param values the new value of each column; none to delete
 * @param results for {@code RETURNING}, a slot for each column of the row and then one for whether it was written
 */
public record RowsStep(
        RowRules table,
        Map<Integer, RowRules> reached,
        @Nullable Expr row,
        List<Expr> values,
        @Nullable OnConflict onConflict,
        List<Slot> results,
        boolean last,
        List<Slot> kept)
        implements Step.Write {
    @Override
    public List<Expr> reads() {
        return Stream.concat(Stream.ofNullable(row), values.stream()).toList();
    }

    @Override
    public List<Slot> defines() {
        return results;
    }

    @Override
    public RowsStep keeping(List<Slot> live, boolean isLast) {
        return new RowsStep(table, reached, row, values, onConflict, results, isLast, live);
    }

    @Override
    public String describe() {
        String verb = row == null ? "Insert into " : values.isEmpty() ? "Delete from " : "Update ";
        return verb
                + table.table().name()
                + (onConflict == null
                        ? ""
                        : " on conflict " + (onConflict.values().isEmpty() ? "do nothing" : "do update"));
    }
}
