package dev.pergola.query.aggregate;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** An aggregate over the edges of a quantified variable, for each row on its own. The argument reads them as items. */
public record PathAggregate(AggregateCall call, Slot list, Slot item) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        Accumulator accumulator = call.start(evaluator.run());
        try {
            return aggregate(rows, evaluator, accumulator, into);
        } finally {
            // A filter may go on after an error in a value.
            accumulator.release();
        }
    }

    private ValueVector aggregate(Batch rows, Evaluator evaluator, Accumulator accumulator, ValueVector into) {
        accumulator.grow(rows.size());
        Evaluator inner = evaluator.run().stateOf(this, Evaluator.class, () -> new Evaluator(evaluator.run()));
        inner.reset();
        ValueVector lists = rows.column(list.index());
        ValueVector items = new ValueVector();
        int[] owners = new int[Batch.FULL_SIZE];
        for (int row = 0; row < rows.size(); row++) {
            for (Object edge : (List<?>) Objects.requireNonNullElse(lists.get(row), List.of())) {
                owners[items.size()] = row;
                items.append(edge);
                if (items.size() == owners.length) {
                    add(rows, owners, items, inner, accumulator);
                }
            }
        }
        add(rows, owners, items, inner, accumulator);
        for (int row = 0; row < rows.size(); row++) {
            Object result = accumulator.result(row);
            evaluator.hold(result instanceof Number ? 0 : Values.weigh(result));
            into.append(result);
        }
        return into;
    }

    private void add(Batch rows, int[] owners, ValueVector items, Evaluator inner, Accumulator accumulator) {
        if (items.size() > 0) {
            Batch flat = new Batch().reset(rows, owners, items.size());
            flat.put(item.index(), items);
            accumulator.add(inner.evaluate(call.argument(), flat), owners, flat.size());
            inner.reset();
            items.clear();
        }
    }

    @Override
    public List<Expr> operands() {
        return List.of(list, call.argument());
    }

    @Override
    public void addSlots(Set<Slot> slots) {
        Expr.super.addSlots(slots);
        slots.remove(item);
    }

    @Override
    public String toString() {
        return call.toString();
    }
}
