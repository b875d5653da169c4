package dev.pergola.query;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Elements;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.ValueVector;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** What a caller's function says of an edge, which is read whole for it. */
record FunctionWeight(Slot edge, ToDoubleFunction<Edge> function) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        Elements elements = new Elements(evaluator.run());
        ValueVector edges = rows.column(edge.index());
        for (int row = 0; row < rows.size(); row++) {
            Edge whole = (Edge) Objects.requireNonNull(elements.resolve(edges.get(row)));
            elements.handOver();
            try {
                into.append(function.applyAsDouble(whole));
            } catch (RuntimeException e) {
                throw new CodedException(
                        ErrorCode.INVALID_ARGUMENT,
                        "The weight function failed on the edge " + whole.id() + ": " + e,
                        e);
            }
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of(edge);
    }

    @Override
    public String toString() {
        return "from the function";
    }
}
