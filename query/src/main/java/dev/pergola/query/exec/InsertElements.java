package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.RowStore;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.NewElement;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.access.GraphWriter;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs {@link Step.Insert}. It holds its rows back until all its changes are made, so that later steps see them. */
final class InsertElements implements Operator {
    private static final int ELEMENTS_PER_CALL = 256;
    private static final int WORK_PER_ELEMENT = 32;

    private final Step.Insert step;
    private final Operator input;
    private final Execution run;
    private final Evaluator evaluator;
    private final int[] kept;
    private final RowStore store;
    private final Batch rows = new Batch();
    private int nextElement;
    private @Nullable Replay output;

    InsertElements(Step.Insert step, Operator input, Execution run) {
        this.step = step;
        this.input = input;
        this.run = run;
        this.evaluator = new Evaluator(run);
        this.kept = Slot.indexes(step.kept());
        this.store = new RowStore(kept.length, 0, run.meter());
    }

    @Override
    public @Nullable Batch next() {
        if (output != null) {
            return output.next();
        } else if (nextElement == 0) {
            Batch given = input.next();
            if (given == null) {
                run.finishWriteClause();
                output = new Replay(store.asBatch(kept), store.size(), IntUnaryOperator.identity());
                return output.next();
            } else if (given.size() == 0) {
                return given;
            }
            rows.reset(given, null, given.size());
        }
        int count = step.elements().size();
        for (int made = 0; made < ELEMENTS_PER_CALL && nextElement < count; made += rows.size()) {
            create(step.elements().get(nextElement++));
        }
        if (nextElement == count) {
            nextElement = 0;
            if (!step.last()) {
                store.append(rows.columns(kept), 0, rows.size());
            }
        }
        return Batch.EMPTY;
    }

    private void create(NewElement element) {
        evaluator.reset();
        ValueVector[] columns = evaluator.evaluateAll(element.values(), rows);
        int[] ids = element.properties().toIntArray();
        @Nullable Object[] values = new Object[ids.length];
        ValueVector created = new ValueVector();
        for (int row = 0; row < rows.size(); row++) {
            for (int i = 0; i < values.length; i++) {
                values[i] = columns[i].get(row);
            }
            PropertyMap properties = PropertyMap.of(ids, values);
            run.meter().work(WORK_PER_ELEMENT + properties.weight() / 64);
            try {
                create(element, row, properties, created);
            } catch (CodedException e) {
                throw e.code() == ErrorCode.TYPE_ERROR
                        ? element.at().error(e.code(), String.valueOf(e.getMessage()))
                        : e;
            }
        }
        rows.put(element.slot().index(), created);
    }

    private void create(NewElement element, int row, PropertyMap properties, ValueVector created) {
        GraphWriter transaction = run.transaction();
        if (element.ends().isEmpty()) {
            created.appendBits(Layout.VERTICES, transaction.createVertex(element.labels(), properties));
        } else {
            long source = rows.vertices(element.ends().get(0).index())[row];
            long target = rows.vertices(element.ends().get(1).index())[row];
            created.append(transaction.createEdge(element.labels().getInt(0), source, target, properties));
        }
    }
}
