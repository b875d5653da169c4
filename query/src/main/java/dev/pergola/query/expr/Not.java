package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.storage.value.ValueVector;
import java.util.List;

/** The opposite of a condition; NULL stays NULL. */
public record Not(Expr operand) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        Vectors.appendRange(evaluator.evaluate(operand, rows), 0, rows.size(), into);
        long[] truth = into.bits();
        for (int row = 0; row < rows.size(); row++) {
            truth[row] ^= 1;
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of(operand);
    }

    @Override
    public String toString() {
        return "NOT " + operand;
    }
}
