package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.value.ValueVector;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Whether no element comes twice in some slots, which each hold an element or a list of them. */
public record AllDifferent(List<Slot> slots) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector[] columns = rows.columns(Slot.indexes(slots));
        for (int row = 0; row < rows.size(); row++) {
            Set<Object> seen = new HashSet<>();
            int count = 0;
            for (ValueVector column : columns) {
                Object value = Objects.requireNonNull(column.get(row));
                List<?> elements = value instanceof List<?> list ? list : List.of(value);
                seen.addAll(elements);
                count += elements.size();
            }
            evaluator.run().meter().work(count);
            into.append(seen.size() == count);
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.copyOf(slots);
    }

    @Override
    public String toString() {
        return "all_different(" + Expr.join(slots, ", ") + ")";
    }
}
