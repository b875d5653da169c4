package dev.pergola.query.table;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableColumn;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a table asks of its rows, bound within one statement. Lists by column are in the table's order.
 *
 * @param defaults what each column gets if it is given nothing, in its type
 * @param slots where the checks read each column
 * @param checks the condition of each of the table's {@code CHECK} constraints
 * @param parents the table's foreign keys
 * @param children the foreign keys that refer to it
 */
public record RowRules(
        Table table,
        IntList properties,
        List<Expr> defaults,
        List<Slot> slots,
        List<Expr> checks,
        List<Link> parents,
        List<Link> children) {
    /** A row from a value for each column. */
    public PropertyMap rowOf(@Nullable Object[] values) {
        return PropertyMap.of(properties.toIntArray(), values);
    }

    /** A value for each column. What dropped columns have left in the row is not among them. */
    public @Nullable Object[] valuesOf(PropertyMap row) {
        @Nullable Object[] values = new Object[properties.size()];
        for (int column = 0; column < values.length; column++) {
            values[column] = row.get(properties.getInt(column));
        }
        return values;
    }

    public @Nullable Object defaultOf(int column, Evaluator evaluator) {
        evaluator.reset();
        return evaluator.valueOf(defaults.get(column), Batch.ONE_ROW);
    }

    /** Throws unless the values keep {@code NOT NULL} and {@code CHECK}. It resets the evaluator. */
    public void check(@Nullable Object[] values, Evaluator evaluator) {
        for (int position = 0; position < values.length; position++) {
            TableColumn column = table.columns().get(position);
            if (values[position] == null && column.notNull()) {
                throw new CodedException(
                        ErrorCode.NOT_NULL_VIOLATION,
                        "The column " + table.name() + "." + column.name() + " cannot be NULL. Give it a value.");
            }
        }
        if (checks.isEmpty()) {
            return;
        }
        Batch row = new Batch().reset(1);
        put(values, slots, row);
        for (int i = 0; i < checks.size(); i++) {
            evaluator.reset();
            if (Boolean.FALSE.equals(evaluator.valueOf(checks.get(i), row))) {
                throw broken(table.constraints(Constraint.Check.class).get(i), rowOf(values));
            }
        }
    }

    /** Adds a column to a batch of one row for each value. */
    static void put(@Nullable Object[] values, List<Slot> into, Batch row) {
        for (int column = 0; column < values.length; column++) {
            ValueVector one = new ValueVector();
            one.append(values[column]);
            row.put(into.get(column).index(), one);
        }
    }

    private CodedException broken(Constraint.Check check, PropertyMap row) {
        List<?> values = check.properties().intStream().mapToObj(row::get).toList();
        return new CodedException(
                ErrorCode.CHECK_VIOLATION,
                "A row of " + table.name() + (values.isEmpty() ? "" : " with ")
                        + Rows.describe(table, check.properties(), values) + " breaks CHECK (" + check.text()
                        + "), the constraint " + check.name() + ".");
    }
}
