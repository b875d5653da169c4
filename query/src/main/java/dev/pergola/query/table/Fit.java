package dev.pergola.query.table;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.function.ColumnTypes;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableColumn;
import dev.pergola.storage.value.ValueVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value on its way into a column, converted to the column's type. */
public record Fit(Expr value, ColumnType type, String column, Position at) implements Expr {
    public static Fit into(Table table, TableColumn column, Expr value, Position at) {
        return new Fit(value, column.type(), table.name() + "." + column.name(), at);
    }

    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector values = evaluator.evaluate(value, rows);
        for (int row = 0; row < rows.size(); row++) {
            into.append(apply(values.get(row)));
        }
        return into;
    }

    public @Nullable Object apply(@Nullable Object given) {
        try {
            return given == null ? null : ColumnTypes.fit(given, type, column);
        } catch (CodedException e) {
            throw at.error(e.code(), String.valueOf(e.getMessage()));
        }
    }

    @Override
    public List<Expr> operands() {
        return List.of(value);
    }

    @Override
    public String toString() {
        return value.toString();
    }
}
