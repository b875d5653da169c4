package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.storage.value.Decimals;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueVector;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that is known before the run. */
public record Constant(@Nullable Object value) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        Vectors.repeat(value, rows.size(), into);
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of();
    }

    @Override
    public String toString() {
        return Literals.show(value);
    }

    /** A constant decimal as the float or integer that is the same, so that it meets a primitive column unboxed. */
    static Expr simplest(Expr expression) {
        return expression instanceof Constant constant && constant.value instanceof BigDecimal decimal
                ? new Constant(Decimals.simplest(decimal))
                : expression;
    }
}
