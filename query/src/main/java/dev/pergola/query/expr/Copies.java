package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Query.SetOperator;
import dev.pergola.storage.value.ValueVector;
import java.util.Collections;
import java.util.List;

/**
 * For {@code EXCEPT} and {@code INTERSECT}: a list with an item for each time that a row is kept, given how often it is
 * on the left and on both sides together.
 */
public record Copies(SetOperator operator, boolean all, Slot left, Slot both) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        long[] lefts = rows.column(left.index()).bits();
        long[] totals = rows.column(both.index()).bits();
        long most = all ? Long.MAX_VALUE : 1;
        for (int row = 0; row < rows.size(); row++) {
            long onLeft = Math.min(most, lefts[row]);
            long onRight = Math.min(most, totals[row] - lefts[row]);
            long copies = operator == SetOperator.EXCEPT ? Math.max(0, onLeft - onRight) : Math.min(onLeft, onRight);
            evaluator.run().meter().holdRows(copies);
            into.append(Collections.nCopies((int) copies, true));
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of(left, both);
    }

    @Override
    public String toString() {
        return "those that " + operator + (all ? " ALL" : "") + " keeps";
    }
}
