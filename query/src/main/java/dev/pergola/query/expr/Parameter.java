package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueVector;
import java.util.List;

/** A value that the caller gives for each run. */
public record Parameter(int index, String name, Position at) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        Vectors.repeat(evaluator.run().parameter(index), rows.size(), into);
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of();
    }

    @Override
    public String toString() {
        return "$" + name;
    }
}
