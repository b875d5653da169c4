package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.List;

/** Any value used as a condition. Like every condition, it yields a vector of booleans and NULLs, never of objects. */
public record Truth(Expr operand, Position at) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector values = evaluator.evaluate(operand, rows);
        if (values.layout() == Layout.BOOLEANS) {
            return values;
        }
        for (int row = 0; row < rows.size(); row++) {
            Object value = values.get(row);
            if (value != null && !(value instanceof Boolean)) {
                throw Mismatch.of(at, "A condition needs a boolean", value);
            }
            into.append(value);
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of(operand);
    }

    @Override
    public String toString() {
        return operand.toString();
    }
}
