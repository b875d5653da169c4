package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Expression.Operator;
import dev.pergola.storage.value.ValueVector;
import java.util.ArrayList;
import java.util.List;

/** Operations applied from left to right, in a loop, so that a long chain needs no stack. */
public record Arithmetic(Expr first, List<Operation> operations) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector total = evaluator.evaluate(first, rows);
        ValueVector other = operations.size() > 1 ? evaluator.temporary() : into;
        int mark = evaluator.mark();
        long held = evaluator.held();
        for (int i = 0; i < operations.size(); i++) {
            // The two vectors take turns, so that the last operation writes the result.
            ValueVector next = (operations.size() - i) % 2 == 1 ? into : other;
            next.clear();
            Operation operation = operations.get(i);
            long spent = evaluator.held() - held;
            Expr operand = total.layout() == ValueVector.Layout.FLOATS
                    ? Constant.simplest(operation.operand())
                    : operation.operand();
            operation.apply(total, evaluator.evaluate(operand, rows), rows.size(), evaluator, next);
            if (operation.operator() == Operator.CONCATENATE) {
                evaluator.letGo(spent);
            }
            evaluator.rewind(mark);
            total = next;
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        List<Expr> operands = new ArrayList<>(List.of(first));
        operations.forEach(operation -> operands.add(operation.operand()));
        return operands;
    }

    @Override
    public String toString() {
        return "(" + first + " " + Expr.join(operations, " ") + ")";
    }
}
