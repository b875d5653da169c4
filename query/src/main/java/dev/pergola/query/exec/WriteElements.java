package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.RowStore;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.DeleteStep;
import dev.pergola.query.plan.MergeStep;
import dev.pergola.query.plan.NewElement;
import dev.pergola.query.plan.RowsStep;
import dev.pergola.query.plan.Step;
import dev.pergola.query.plan.UpdateStep;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.access.GraphWriter;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.VertexRef;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Step.Write}. It holds its rows back until all its changes are made, so that later steps see them. */
abstract class WriteElements implements Operator {
    /** About how many elements one call changes. */
    static final int ELEMENTS_PER_CALL = 256;

    static final int WORK_PER_ELEMENT = 32;

    final Execution run;
    final Evaluator evaluator;
    private final Operator input;
    private final boolean last;
    private final int[] kept;
    private final RowStore store;
    private final Batch rows = new Batch();
    private boolean busy;
    private boolean inputEnded;
    private @Nullable Replay output;

    WriteElements(Step.Write step, Operator input, Execution run) {
        this.run = run;
        this.evaluator = new Evaluator(run);
        this.input = input;
        this.last = step.last();
        this.kept = Slot.indexes(step.kept());
        this.store = new RowStore(kept.length, 0, run.meter());
    }

    static Operator open(Step.Write step, Operator input, Execution run) {
        if (step instanceof Step.Insert insert) {
            return new InsertElements(insert, input, run);
        } else if (step instanceof UpdateStep update) {
            return new UpdateElements(update, input, run);
        } else if (step instanceof RowsStep change) {
            return new ChangeRows(change, input, run);
        } else if (step instanceof MergeStep merge) {
            return new MergeElements(merge, input, run);
        }
        return new DeleteElements((DeleteStep) step, input, run);
    }

    /** Starts on a batch of at least one row. */
    abstract void begin(Batch batch);

    /** Makes some of the batch's changes, and returns whether that was all. It adds the step's slots to the batch. */
    abstract boolean write(Batch batch);

    /** Does some of what follows from all the changes, and returns whether that was all. */
    boolean settle() {
        return true;
    }

    /** Is called once the graph shows the changes. */
    void finish() {}

    @Override
    public final @Nullable Batch next() {
        if (output != null) {
            return output.next();
        } else if (!busy) {
            Batch given = inputEnded ? null : input.next();
            if (given == null) {
                inputEnded = true;
                if (!settle()) {
                    return Batch.EMPTY;
                }
                run.finishWriteClause();
                finish();
                output = new Replay(store.asBatch(kept), store.size(), IntUnaryOperator.identity());
                return output.next();
            } else if (given.size() == 0) {
                return given;
            }
            // Now, since a reader that was first asked for after a change would show it.
            run.graph();
            evaluator.reset();
            begin(rows.reset(given, null, given.size()));
        }
        busy = !write(rows);
        if (!busy && !last) {
            store.append(rows.columns(kept), 0, rows.size());
        }
        return Batch.EMPTY;
    }

    /** Creates an element from one row of the values of its properties, and appends it to a vector. */
    final void create(NewElement element, Batch batch, ValueVector[] columns, int row, ValueVector created) {
        @Nullable Object[] values = new Object[columns.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = columns[i].get(row);
        }
        PropertyMap properties = PropertyMap.of(element.properties().toIntArray(), values);
        charge(properties);
        GraphWriter transaction = run.transaction();
        try {
            if (element.ends().isEmpty()) {
                created.appendBits(Layout.VERTICES, transaction.createVertex(element.labels(), properties));
            } else {
                long source = vertexAt(batch, element.ends().get(0), row);
                long target = vertexAt(batch, element.ends().get(1), row);
                created.append(transaction.createEdge(element.labels().getInt(0), source, target, properties));
            }
        } catch (CodedException e) {
            throw placed(e, element.at());
        }
    }

    final void charge(PropertyMap written) {
        run.meter().work(WORK_PER_ELEMENT + written.weight() / 64);
    }

    /** Gives the error for a value that cannot be stored its place in the text. */
    static CodedException placed(CodedException e, Position at) {
        return e.code() == ErrorCode.TYPE_ERROR ? at.error(e.code(), String.valueOf(e.getMessage())) : e;
    }

    private static long vertexAt(Batch batch, Slot slot, int row) {
        return ((VertexRef) Objects.requireNonNull(batch.column(slot.index()).get(row))).id();
    }
}
