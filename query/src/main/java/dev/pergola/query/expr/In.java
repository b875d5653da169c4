package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code operand IN list}: the OR of {@code operand = item} over the items, so false for an empty list. */
public record In(Expr operand, Expr list, Position at) implements Expr {
    /** A list that reads no variable is computed once, and kept in {@code fixed}. */
    private record State(Members members, @Nullable Object fixed) {}

    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector values = evaluator.evaluate(operand, rows);
        State state = evaluator.run().stateOf(this, State.class, () -> start(rows, evaluator));
        ValueVector lists = state.fixed() == null ? evaluator.evaluate(list, rows) : null;
        for (int row = 0; row < rows.size(); row++) {
            Object found = lists == null ? state.fixed() : lists.get(row);
            if (found instanceof List<?> items) {
                into.append(state.members().test(values, row, items));
            } else if (found == null) {
                into.appendNull();
            } else {
                throw Mismatch.of(at, "IN needs a list", found);
            }
        }
        return into;
    }

    private State start(Batch rows, Evaluator evaluator) {
        Meter meter = evaluator.run().meter();
        if (list.varies() || !Expr.slotsOf(List.of(list)).isEmpty()) {
            return new State(new Members(meter), null);
        }
        Object fixed = evaluator.valueOf(list, new Batch().reset(rows, null, 1));
        meter.reserve((list instanceof Constant || list instanceof Parameter) ? 0 : Values.weigh(fixed));
        return new State(new Members(meter), fixed);
    }

    @Override
    public List<Expr> operands() {
        return List.of(operand, list);
    }

    @Override
    public String toString() {
        return operand + " IN " + list;
    }
}
