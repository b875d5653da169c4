package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.GroupTable;
import dev.pergola.query.batch.RowStore;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Step.Join}. The build side is read once, when the first row arrives. Text that spells a date-time is
 * filed under that date-time, so a row meets every row that it may equal, and perhaps a few more.
 */
final class HashJoin extends Multiplying {
    private static final int NONE = -1;
    private static final int LINK_BYTES = 8;

    private final Step.Join step;
    private final int[] slots;
    private final Evaluator evaluator;
    private final GroupTable groups;
    private final RowStore store;

    /** The stored rows of each key form a list: its first and last row, and each row's successor. */
    private final IntArrayList firsts = new IntArrayList();

    private final IntArrayList lasts = new IntArrayList();
    private final IntArrayList successors = new IntArrayList();
    private final IntArrayList matches = new IntArrayList();
    private final ValueVector[] columns;
    private @Nullable Operator build;
    private ValueVector @Nullable [] probeKeys;
    private int row;
    private int match;

    HashJoin(Step.Join step, Operator build, Operator input, Execution run) {
        super(input);
        this.step = step;
        this.slots = Slot.indexes(step.kept());
        this.evaluator = new Evaluator(run);
        this.groups = new GroupTable(step.buildKeys().size(), 2 * LINK_BYTES, run.meter());
        this.store = new RowStore(slots.length, LINK_BYTES, run.meter());
        this.columns = Vectors.create(slots.length);
        this.build = build;
    }

    @Override
    void begin(Batch batch) {
        probeKeys = null;
        row = -1;
        match = NONE;
    }

    @Override
    Batch produce() {
        if (build != null) {
            Batch built = build.next();
            if (built == null) {
                build = null;
            } else if (built.size() > 0) {
                add(built);
            }
            return Batch.EMPTY;
        } else if (store.size() == 0) {
            finish();
            return Batch.EMPTY;
        }
        if (probeKeys == null) {
            probeKeys = keysOf(step.probeKeys(), rows());
        }
        probe(probeKeys);
        Batch output = output();
        for (int i = 0; i < slots.length; i++) {
            columns[i].clear();
            columns[i].appendRows(store.columns()[i], matches.elements(), matches.size());
            output.put(slots[i], columns[i]);
        }
        return output;
    }

    private void add(Batch built) {
        ValueVector[] keys = keysOf(step.buildKeys(), built);
        ValueVector[] values = built.columns(slots);
        for (int i = 0; i < built.size(); i++) {
            if (!anyNull(keys, i)) {
                int group = groups.findOrAdd(keys, i);
                int stored = store.size();
                store.append(values, i, 1);
                successors.add(NONE);
                if (group == firsts.size()) {
                    firsts.add(stored);
                    lasts.add(stored);
                } else {
                    successors.set(lasts.set(group, stored), stored);
                }
            }
        }
    }

    private void probe(ValueVector[] keys) {
        matches.clear();
        while (room() > 0) {
            if (match != NONE) {
                repeat(row, 1);
                matches.add(match);
                match = successors.getInt(match);
            } else if (++row == rows().size()) {
                finish();
                break;
            } else {
                int group = groups.find(keys, row);
                match = group == GroupTable.ABSENT ? NONE : firsts.getInt(group);
            }
        }
        evaluator.run().meter().work(matches.size());
    }

    private ValueVector[] keysOf(List<Expr> expressions, Batch batch) {
        evaluator.reset();
        ValueVector[] keys = evaluator.evaluateAll(expressions, batch);
        for (int i = 0; i < keys.length; i++) {
            if (keys[i].layout() == Layout.OBJECTS) {
                ValueVector filed = new ValueVector();
                for (int at = 0; at < batch.size(); at++) {
                    Object key = keys[i].get(at);
                    filed.append(key == null ? null : Comparison.asDateTime(key));
                }
                keys[i] = filed;
            }
        }
        return keys;
    }

    private static boolean anyNull(ValueVector[] keys, int at) {
        for (ValueVector key : keys) {
            if (key.isNull(at)) {
                return true;
            }
        }
        return false;
    }
}
