package dev.pergola.query.table;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.UniqueKeys;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.Values;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Inserts one statement's rows under {@link OnConflict}. A row also conflicts with those before it. */
public final class Upserts {
    private static final int BYTES_PER_KEY = 64;

    /** What became of a row, and the values that the table now has for it. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Outcome(boolean inserted, @Nullable Object[] values) {}

    private final OnConflict conflict;
    private final RowRules table;
    private final RowChanges changes;
    private final Execution run;
    private final Evaluator evaluator;

    /** For each index, the keys of the rows that the statement has written, which its reader does not show. */
    private final List<Set<List<Object>>> written;

    private final LongSet updated = new LongOpenHashSet();

    public Upserts(OnConflict conflict, RowRules table, RowChanges changes, Execution run) {
        this.conflict = conflict;
        this.table = table;
        this.changes = changes;
        this.run = run;
        this.evaluator = new Evaluator(run);
        this.written = conflict.indexes().stream()
                .<Set<List<Object>>>map(index -> new TreeSet<>(Values::compare))
                .toList();
    }

    /** Null if nothing was written. */
    public @Nullable Outcome put(@Nullable Object[] values) {
        table.check(values, evaluator);
        PropertyMap row = table.rowOf(values);
        for (int i = 0; i < written.size(); i++) {
            IndexDefinition index = conflict.indexes().get(i);
            List<Object> key = Rows.keyOf(row, index.properties());
            if (key == null) {
                continue;
            } else if (written.get(i).contains(key)) {
                refuseSecondUpdate(index, key);
                return null;
            }
            long holder = UniqueKeys.owner(run.graph(), index, key);
            // A row that the statement has updated, and whose key is not among those written, has given it up.
            if (holder != UniqueKeys.NOBODY && !updated.contains(holder)) {
                return conflict.values().isEmpty() ? null : update(holder, values);
            }
        }
        changes.insert(table, values);
        remember(row);
        return new Outcome(true, values);
    }

    private @Nullable Outcome update(long id, @Nullable Object[] excluded) {
        VertexRecord existing = Objects.requireNonNull(run.transaction().currentVertex(id));
        Batch both = new Batch().reset(1);
        RowRules.put(table.valuesOf(existing.properties()), conflict.existing(), both);
        RowRules.put(excluded, conflict.excluded(), both);
        evaluator.reset();
        if (!Boolean.TRUE.equals(evaluator.valueOf(conflict.condition(), both))) {
            return null;
        }
        @Nullable
        Object[] values = conflict.values().stream()
                .map(value -> evaluator.valueOf(value, both))
                .toArray();
        changes.update(table, existing, values);
        updated.add(id);
        remember(table.rowOf(values));
        return new Outcome(false, values);
    }

    private void remember(PropertyMap row) {
        for (int i = 0; i < written.size(); i++) {
            List<Object> key = Rows.keyOf(row, conflict.indexes().get(i).properties());
            if (key != null) {
                run.meter().reserve(BYTES_PER_KEY + Values.weigh(key));
                written.get(i).add(key);
            }
        }
    }

    private void refuseSecondUpdate(IndexDefinition index, List<Object> key) {
        if (!conflict.values().isEmpty()) {
            throw new CodedException(
                    ErrorCode.UNIQUE_VIOLATION,
                    "The statement has two rows for " + table.table().name() + " with "
                            + Rows.describe(table.table(), index.properties(), key)
                            + ", and ON CONFLICT DO UPDATE changes a row only once. Keep one of them.");
        }
    }
}
