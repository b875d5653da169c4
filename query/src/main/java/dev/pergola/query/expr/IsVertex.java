package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.VertexRef;
import java.util.List;

/** Admits a computed value to a pattern: true for a vertex, an error for another value, and for NULL as asked. */
public record IsVertex(Slot value, boolean nullIsError, Position at) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector values = rows.column(value.index());
        for (int row = 0; row < rows.size(); row++) {
            Object found = values.get(row);
            if (found == null ? nullIsError : !(found instanceof VertexRef)) {
                throw Mismatch.of(at, "(" + value + ") needs a vertex", found);
            }
            into.append(found != null);
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of(value);
    }

    @Override
    public String toString() {
        return value + " is a vertex";
    }
}
