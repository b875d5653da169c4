package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.value.ValueVector;
import java.util.List;

/** The first operand that is not NULL. Each is computed only for the rows that get to it. */
public record Coalesce(List<Expr> operands) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        OpenRows open = new OpenRows(rows);
        int mark = evaluator.mark();
        for (int i = 0; i < operands.size() && open.rows().size() > 0; i++) {
            open.settleKnown(evaluator.evaluate(operands.get(i), open.rows()));
            evaluator.rewind(mark);
        }
        return open.finish(into);
    }

    @Override
    public String toString() {
        return "coalesce(" + Expr.join(operands, ", ") + ")";
    }
}
