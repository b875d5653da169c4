package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.List;

/** {@code operand IS NULL}. */
public record IsNull(Expr operand) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector values = evaluator.evaluate(operand, rows);
        long[] truth = into.extend(Layout.BOOLEANS, rows.size());
        for (int row = 0; row < rows.size(); row++) {
            truth[row] = values.isNull(row) ? 1 : 0;
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of(operand);
    }

    @Override
    public String toString() {
        return operand + " IS NULL";
    }
}
