package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.storage.value.ValueVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The value of the first branch that applies. With a subject, each WHEN is a value that it must equal; without,
 * a condition. Each part is computed only for the rows that get to it.
 */
public record Case(@Nullable Expr subject, List<Expr> whens, List<Expr> thens, Expr otherwise) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector subjects = subject == null ? null : evaluator.evaluate(subject, rows);
        OpenRows open = new OpenRows(rows);
        int mark = evaluator.mark();
        for (int i = 0; i < whens.size() && open.rows().size() > 0; i++) {
            ValueVector when = evaluator.evaluate(whens.get(i), open.rows());
            IntPredicate applies = subjects == null
                    ? row -> !when.isNull(row) && when.bits()[row] != 0
                    : row -> Boolean.TRUE.equals(
                            Comparison.test(subjects.get(open.place(row)), Relation.EQUAL, when.get(row)));
            open.settle(applies, thens.get(i), evaluator);
            evaluator.rewind(mark);
        }
        open.settle(row -> true, otherwise, evaluator);
        return open.finish(into);
    }

    @Override
    public List<Expr> operands() {
        List<Expr> operands = new ArrayList<>(whens);
        operands.addAll(thens);
        operands.add(otherwise);
        if (subject != null) {
            operands.add(subject);
        }
        return operands;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(subject == null ? "CASE" : "CASE " + subject);
        for (int i = 0; i < whens.size(); i++) {
            text.append(" WHEN ").append(whens.get(i)).append(" THEN ").append(thens.get(i));
        }
        return text.append(" ELSE ").append(otherwise).append(" END").toString();
    }
}
