package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.List;

/** A value with the labels and properties of each element in it, so that it means the same outside its graph. */
public record Whole(Expr operand) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector values = evaluator.evaluate(operand, rows);
        if (values.layout() != Layout.OBJECTS && values.layout() != Layout.VERTICES) {
            return values;
        }
        Elements elements = new Elements(evaluator.run());
        for (int row = 0; row < rows.size(); row++) {
            into.append(elements.resolve(values.get(row)));
        }
        long bytes = elements.bytes();
        elements.handOver();
        evaluator.hold(bytes);
        return into;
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
