package dev.pergola.query.function;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.time.DateTimeException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A function applied to each row. A row with the arguments of the row before it shares that row's result. */
public record Call(ScalarFunction function, List<Expr> operands, Position at) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector[] columns = evaluator.evaluateAll(operands, rows);
        Arguments arguments = new Arguments(this, evaluator.run(), at, columns.length);
        Object result = null;
        for (int row = 0; row < rows.size(); row++) {
            if (arguments.read(columns, row) || row == 0 || columns.length == 0) {
                result = apply(arguments);
                if (result != null && !(result instanceof Number) && !(result instanceof Boolean)) {
                    evaluator.hold(Values.weigh(result));
                }
            }
            into.append(result);
        }
        return into;
    }

    private @Nullable Object apply(Arguments arguments) {
        boolean anyNull = false;
        for (int i = 0; i < arguments.count(); i++) {
            Object value = arguments.orNull(i);
            if (value == null) {
                anyNull = true;
            } else if (!function.signature().accepts(i, ValueKind.of(value))) {
                throw Mismatch.of(at, function.signature().need(i), value);
            }
        }
        if (anyNull && !function.takesNull()) {
            return null;
        }
        try {
            return Objects.requireNonNull(function.body()).apply(arguments);
        } catch (ArithmeticException | DateTimeException e) {
            throw at.error(
                    ErrorCode.ARITHMETIC_ERROR,
                    function.signature().name() + "(" + arguments + ") is out of range: " + e.getMessage() + ".");
        } finally {
            arguments.release();
        }
    }

    @Override
    public String toString() {
        return function.signature().name() + "(" + Expr.join(operands, ", ") + ")";
    }
}
