package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.plan.RowsStep;
import dev.pergola.query.table.RowChanges;
import dev.pergola.query.table.RowRules;
import dev.pergola.query.table.Upserts;
import dev.pergola.storage.access.TableWriter;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.VertexRef;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs {@link RowsStep}. A row that a join gives twice is changed only the first time. */
final class ChangeRows extends WriteElements {
    /** An ID's place in a set that doubles as it grows. */
    private static final int BYTES_PER_CHANGED = 32;

    private final RowsStep step;
    private final RowRules table;
    private final RowChanges changes;
    private final @Nullable Upserts upserts;
    private final LongSet changed = new LongOpenHashSet(0);
    private final ValueVector[] results;
    private ValueVector[] values = {};
    private @Nullable ValueVector targets;
    private int row;
    private long inserted;
    private long updated;
    private long deleted;

    ChangeRows(RowsStep step, Operator input, Execution run) {
        super(step, input, run);
        this.step = step;
        this.table = step.table();
        this.changes = new RowChanges(step.reached(), run);
        this.upserts = step.onConflict() == null ? null : new Upserts(step.onConflict(), table, changes, run);
        this.results = Vectors.create(step.results().size());
    }

    @Override
    void begin(Batch batch) {
        row = 0;
        values = evaluator.evaluateAll(step.values(), batch);
        targets = step.row() == null ? null : evaluator.evaluate(step.row(), batch);
        for (int i = 0; i < results.length; i++) {
            results[i].clear();
            batch.put(step.results().get(i).index(), results[i]);
        }
    }

    @Override
    boolean write(Batch batch) {
        for (int end = Math.min(batch.size(), row + ELEMENTS_PER_CALL); row < end; row++) {
            @Nullable Object[] given = new Object[values.length];
            Arrays.setAll(given, column -> values[column].get(row));
            @Nullable
            Object[] written = targets == null
                    ? insert(given)
                    : change((VertexRef) Objects.requireNonNull(targets.get(row)), given);
            for (int i = 0; i < results.length; i++) {
                results[i].append(
                        i == results.length - 1 ? (Object) (written != null) : written == null ? null : written[i]);
            }
        }
        return row == batch.size();
    }

    @Override
    boolean settle() {
        return changes.settle();
    }

    @Override
    void finish() {
        ((TableWriter) run.transaction()).countRows(ChangeCounts.ofRows(inserted, updated, deleted));
    }

    private @Nullable Object @Nullable [] insert(@Nullable Object[] given) {
        if (upserts == null) {
            changes.insert(table, given);
            inserted++;
            return given;
        }
        Upserts.Outcome outcome = upserts.put(given);
        if (outcome == null) {
            return null;
        }
        inserted += outcome.inserted() ? 1 : 0;
        updated += outcome.inserted() ? 0 : 1;
        return outcome.values();
    }

    private @Nullable Object @Nullable [] change(VertexRef target, @Nullable Object[] given) {
        if (!changed.add(target.id())) {
            return null;
        }
        run.meter().reserve(BYTES_PER_CHANGED);
        VertexRecord current = Objects.requireNonNull(run.transaction().currentVertex(target.id()));
        if (given.length == 0) {
            changes.delete(table, current);
            deleted++;
            return table.valuesOf(current.properties());
        }
        changes.update(table, current, given);
        updated++;
        return given;
    }
}
