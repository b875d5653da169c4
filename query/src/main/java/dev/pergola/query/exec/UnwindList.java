package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.List;

/** Runs {@link Step.Unwind}. NULL counts as an empty list. */
final class UnwindList extends Multiplying {
    private final Step.Unwind step;
    private final Evaluator evaluator;
    private final ValueVector items = new ValueVector();
    private final ValueVector counters = new ValueVector();
    private ValueVector lists = items;
    private int row;
    private int position;

    UnwindList(Step.Unwind step, Operator input, Execution run) {
        super(input);
        this.step = step;
        this.evaluator = new Evaluator(run);
    }

    @Override
    void begin(Batch batch) {
        evaluator.reset();
        lists = evaluator.evaluate(step.list(), batch);
        row = 0;
    }

    @Override
    Batch produce() {
        Slot counter = step.counter();
        items.clear();
        counters.clear();
        while (row < rows().size() && room() > 0) {
            List<?> list = listOf(row);
            int count = Math.min(room(), list.size() - position);
            repeat(row, count);
            for (int end = position + count; position < end; position++) {
                items.append(list.get(position));
                if (counter != null) {
                    counters.appendBits(Layout.INTEGERS, (long) step.counterStart() + position);
                }
            }
            if (position == list.size()) {
                position = 0;
                row++;
            }
        }
        if (row == rows().size()) {
            finish();
        }
        evaluator.run().meter().work(items.size());
        Batch output = output();
        output.put(step.item().index(), items);
        if (counter != null) {
            output.put(counter.index(), counters);
        }
        return output;
    }

    private List<?> listOf(int at) {
        Object value = lists.get(at);
        if (value != null && !(value instanceof List<?>)) {
            throw Mismatch.of(step.at(), "FOR needs a list", value);
        }
        return value == null ? List.of() : (List<?>) value;
    }
}
