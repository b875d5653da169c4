package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.value.ValueVector;
import java.util.List;

/** {@code operand STARTS WITH prefix}. It is NULL unless both are texts, so an index cannot change the answer. */
public record StartsWith(Expr operand, Expr prefix) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector values = evaluator.evaluate(operand, rows);
        ValueVector prefixes = evaluator.evaluate(prefix, rows);
        for (int row = 0; row < rows.size(); row++) {
            if (values.get(row) instanceof String text && prefixes.get(row) instanceof String start) {
                evaluator.run().meter().work(start.length() / 64);
                into.append(text.startsWith(start));
            } else {
                into.appendNull();
            }
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of(operand, prefix);
    }

    @Override
    public String toString() {
        return operand + " STARTS WITH " + prefix;
    }
}
