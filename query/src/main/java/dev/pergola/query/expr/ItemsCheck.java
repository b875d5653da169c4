package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.value.ValueVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list on its way to {@code property IN list}, each of whose items must pass the check. */
public record ItemsCheck(KindCheck each) implements ValueCheck {
    private static final class Last {
        @Nullable
        Object given;

        @Nullable
        Object checked;
    }

    /** The list to look in: the same one, unless its texts stand for date-times or times. */
    @Override
    public @Nullable Object check(@Nullable Object value) {
        if (!(value instanceof List<?> items)) {
            return value;
        } else if (each.converts()) {
            return items.stream().map(each::check).toList();
        }
        items.forEach(each::check);
        return items;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A parameter is the same object in every row, and is checked once.
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector lists = evaluator.evaluate(each.operand(), rows);
        Last last = evaluator.run().stateOf(this, Last.class, Last::new);
        for (int row = 0; row < rows.size(); row++) {
            Object value = lists.get(row);
            if (value != last.given) {
                long size = value instanceof List<?> items ? items.size() : 0;
                evaluator.run().meter().work(size);
                evaluator.hold(each.converts() ? 32 * size : 0);
                last.checked = check(value);
                last.given = value;
            }
            into.append(last.checked);
        }
        return into;
    }

    @Override
    public Expr operand() {
        return each.operand();
    }

    @Override
    public List<Expr> operands() {
        return each.operands();
    }

    @Override
    public String toString() {
        return each.toString();
    }
}
