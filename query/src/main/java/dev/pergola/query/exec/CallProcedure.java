package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.expr.ElementParts;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.plan.CallStep;
import dev.pergola.query.procedure.Procedure;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import org.jspecify.annotations.Nullable;

/** Runs {@link CallStep}. */
final class CallProcedure extends Multiplying {
    private final CallStep step;
    private final Execution run;
    private final Evaluator evaluator;
    private final ValueVector[] columns;
    private ValueVector[] arguments = {};
    private Procedure.@Nullable Cursor cursor;
    private int row;

    CallProcedure(CallStep step, Operator input, Execution run) {
        super(input);
        this.step = step;
        this.run = run;
        this.evaluator = new Evaluator(run);
        this.columns = Vectors.create(step.slots().size());
    }

    @Override
    void begin(Batch batch) {
        evaluator.reset();
        arguments = evaluator.evaluateAll(step.arguments(), batch);
        row = 0;
    }

    @Override
    Batch produce() {
        for (ValueVector column : columns) {
            column.clear();
        }
        Procedure.Cursor current = cursor == null ? open() : cursor;
        cursor = current.appendNext(columns, room()) ? current : null;
        repeat(row, columns[0].size());
        run.meter().work(1L + columns[0].size());
        if (cursor == null && ++row == rows().size()) {
            finish();
        }
        Batch output = output();
        for (int i = 0; i < columns.length; i++) {
            output.put(step.slots().get(i).index(), columns[i]);
        }
        return output;
    }

    private Procedure.Cursor open() {
        @Nullable Object[] values = new Object[arguments.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = checked(step.procedure().inputs().get(i), arguments[i].get(row));
        }
        return step.procedure().body().open(values, run, step.at());
    }

    private @Nullable Object checked(Procedure.Input input, @Nullable Object value) {
        if (value == null && (!input.required() || input.otherwise() != null)) {
            return input.otherwise();
        } else if (value instanceof Number whole && input.kind() == ValueKind.FLOAT) {
            return whole.doubleValue();
        } else if (ElementParts.isWhole(value)) {
            throw step.at()
                    .error(
                            ErrorCode.TYPE_ERROR,
                            input.name() + " must come straight from a GRAPH_TABLE on the same graph.");
        } else if (input.kind() != null && ValueKind.of(value) != input.kind()) {
            throw Mismatch.of(
                    step.at(),
                    step.procedure().name() + " needs " + Mismatch.withArticle(input.kind()) + " as " + input.name(),
                    value);
        }
        return value;
    }
}
