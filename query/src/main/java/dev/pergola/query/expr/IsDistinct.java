package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Expression;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.util.List;

/** {@code left IS DISTINCT FROM right}: as {@code <>}, but NULL is the same as NULL and differs from all else. */
public record IsDistinct(Expr left, Expr right) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector lefts = evaluator.evaluate(left, rows);
        ValueVector rights = evaluator.evaluate(right, rows);
        for (int row = 0; row < rows.size(); row++) {
            Object value = lefts.get(row);
            evaluator.run().meter().work(Values.weigh(value) / 64);
            Boolean differ = Comparison.test(value, Expression.Relation.NOT_EQUAL, rights.get(row));
            into.append(differ == null ? lefts.isNull(row) != rights.isNull(row) : differ.booleanValue());
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of(left, right);
    }

    @Override
    public String toString() {
        return left + " IS DISTINCT FROM " + right;
    }
}
