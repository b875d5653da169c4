package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.value.ValueVector;
import java.util.List;

/** An expression that reads another of the statement's graphs than the step that it stands in. */
public record OnGraph(int graph, Expr operand) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        return evaluator.evaluateOn(graph, operand, rows);
    }

    @Override
    public List<Expr> operands() {
        return List.of(operand);
    }

    @Override
    public String toString() {
        return operand.toString();
    }
}
