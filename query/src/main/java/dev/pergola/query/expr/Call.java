package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.util.List;

/** A function applied to each row. It is NULL where an argument is. */
public record Call(ScalarFunction function, List<Expr> operands, Position at) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector[] columns = evaluator.evaluateAll(operands, rows);
        Object[] arguments = new Object[columns.length];
        for (int row = 0; row < rows.size(); row++) {
            Object result = readArguments(columns, row, arguments)
                    ? function.body().apply(arguments, evaluator.run(), at)
                    : null;
            if (result != null && !(result instanceof Number)) {
                evaluator.hold(Values.weigh(result));
            }
            into.append(result);
        }
        return into;
    }

    private boolean readArguments(ValueVector[] columns, int row, Object[] arguments) {
        for (int i = 0; i < columns.length; i++) {
            Object value = columns[i].get(row);
            if (value == null) {
                return false;
            }
            List<ValueKind> accepted = function.parameters().get(i);
            if (!accepted.contains(ValueKind.of(value))) {
                List<String> kinds =
                        accepted.stream().map(Mismatch::withArticle).toList();
                throw Mismatch.of(at, function.name() + " needs " + String.join(" or ", kinds), value);
            }
            arguments[i] = value;
        }
        return true;
    }

    @Override
    public String toString() {
        return function.name() + "(" + Expr.join(operands, ", ") + ")";
    }
}
