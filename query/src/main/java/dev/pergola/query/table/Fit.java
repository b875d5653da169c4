package dev.pergola.query.table;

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
