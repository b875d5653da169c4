package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.util.List;

/** {@code operand >= low AND operand <= high}, for an operand that is too dear to compute twice. */
public record Between(Expr operand, Expr low, Expr high) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector values = evaluator.evaluate(operand, rows);
        ValueVector lows = evaluator.evaluate(low, rows);
        ValueVector highs = evaluator.evaluate(high, rows);
        for (int row = 0; row < rows.size(); row++) {
            Object value = values.get(row);
            evaluator.run().meter().work(Values.weigh(value) / 64);
            Boolean above = Comparison.test(value, Relation.GREATER_OR_EQUAL, lows.get(row));
            Boolean below = Comparison.test(value, Relation.LESS_OR_EQUAL, highs.get(row));
            if (Boolean.FALSE.equals(above) || Boolean.FALSE.equals(below)) {
                into.append(false);
            } else {
                into.append(above == null ? null : below);
            }
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of(operand, low, high);
    }

    @Override
    public String toString() {
        return operand + " BETWEEN " + low + " AND " + high;
    }
}
