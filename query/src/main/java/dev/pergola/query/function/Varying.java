package dev.pergola.query.function;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Expr;
import dev.pergola.storage.value.ValueVector;
import java.util.List;

/**
 * A call that gives another value each time. It claims to read the variables around it, so that no plan computes it
 * before they are bound, once for many rows.
 */
public record Varying(Call call, List<Expr> operands) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        return call.evaluate(rows, evaluator, into);
    }

    @Override
    public boolean varies() {
        return true;
    }

    @Override
    public String toString() {
        return call.toString();
    }
}
