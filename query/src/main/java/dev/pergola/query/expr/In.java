package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueVector;
import java.util.List;

/** {@code operand IN list}: the OR of {@code operand = item} over the items, so false for an empty list. */
public record In(Expr operand, Expr list, Position at) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector values = evaluator.evaluate(operand, rows);
        ValueVector lists = evaluator.evaluate(list, rows);
        Members members = evaluator
                .run()
                .stateOf(this, Members.class, () -> new Members(evaluator.run().meter()));
        for (int row = 0; row < rows.size(); row++) {
            Object found = lists.get(row);
            if (found instanceof List<?> items) {
                into.append(members.test(values, row, items));
            } else if (found == null) {
                into.appendNull();
            } else {
                throw Mismatch.of(at, "IN needs a list", found);
            }
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of(operand, list);
    }

    @Override
    public String toString() {
        return operand + " IN " + list;
    }
}
