package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.value.ValueVector;
import java.util.List;

/** {@code condition IS TRUE} or {@code IS FALSE}, which is never NULL. */
public record IsTruth(Expr condition, boolean truth) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector values = evaluator.evaluate(condition, rows);
        for (int row = 0; row < rows.size(); row++) {
            into.append(!values.isNull(row) && (values.bits()[row] != 0) == truth);
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of(condition);
    }

    @Override
    public String toString() {
        return condition + (truth ? " IS TRUE" : " IS FALSE");
    }
}
