package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueVector;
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
}
