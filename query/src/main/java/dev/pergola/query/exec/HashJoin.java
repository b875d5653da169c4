package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.GroupTable;
import dev.pergola.query.batch.RowStore;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.Values;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Step.Join}. The build side is read once, when the first row arrives. Text that spells a date-time is
 * filed under that date-time, so a row meets every row that it may equal, and perhaps a few more. A row whose key
 * fails with an error meets every row of the other side, so that the pattern's filters decide whether the error counts.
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
    /** The stored rows whose keys failed. */
    private final IntArrayList unkeyed = new IntArrayList();

    /** The rows of the batch at hand whose keys failed. */
    private final BitSet failed = new BitSet();

    private final boolean probeMayFail;
    private final IntArrayList matches = new IntArrayList();
    private final ValueVector[] columns;
    private @Nullable Operator build;
    /** The group of each row of the batch at hand, once the build side has been read. */
    private int @Nullable [] probed;

    private int row;
    private int match;

    /** How many of the rows that it meets whatever their key are still to come for the row at hand. */
    private int othersLeft;

    HashJoin(Step.Join step, Operator build, Operator input, Execution run) {
        super(input);
        this.step = step;
        this.slots = Slot.indexes(step.kept());
        this.evaluator = new Evaluator(run);
        this.groups = new GroupTable(step.buildKeys().size(), 2 * LINK_BYTES, run.meter());
        this.store = new RowStore(slots.length, LINK_BYTES, run.meter());
        this.columns = Vectors.create(slots.length);
        this.build = build;
        this.probeMayFail = !step.probeKeys().stream().allMatch(HashJoin::isPlainRead);
    }

    @Override
    void begin(Batch batch) {
        probed = null;
        row = -1;
        match = NONE;
        othersLeft = 0;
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
        if (probed == null) {
            probed = groups.findAll(keysOf(step.probeKeys(), rows()), rows().size());
        }
        probe(probed);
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
            int stored = store.size();
            if (failed.get(i)) {
                unkeyed.add(stored);
            } else if (!anyNull(keys, i)) {
                link(groups.findOrAdd(keys, i), stored);
            } else if (!probeMayFail) {
                continue;
            }
            store.append(values, i, 1);
            successors.add(NONE);
        }
    }

    private void link(int group, int stored) {
        if (group == firsts.size()) {
            firsts.add(stored);
            lasts.add(stored);
        } else {
            successors.set(lasts.set(group, stored), stored);
        }
    }

    private void probe(int[] groupOfRow) {
        matches.clear();
        while (room() > 0) {
            if (match != NONE) {
                repeat(row, 1);
                matches.add(match);
                match = successors.getInt(match);
            } else if (othersLeft > 0) {
                repeat(row, 1);
                matches.add(failed.get(row) ? store.size() - othersLeft : unkeyed.getInt(unkeyed.size() - othersLeft));
                othersLeft--;
            } else if (++row == rows().size()) {
                finish();
                break;
            } else {
                int group = groupOfRow[row];
                match = group == GroupTable.ABSENT ? NONE : firsts.getInt(group);
                othersLeft = failed.get(row) ? store.size() : unkeyed.size();
            }
        }
        evaluator.run().meter().work(matches.size());
    }

    /** A key that fails is NULL, and its row is noted. */
    private ValueVector[] keysOf(List<Expr> expressions, Batch batch) {
        evaluator.reset();
        failed.clear();
        ValueVector[] keys = new ValueVector[expressions.size()];
        for (int i = 0; i < keys.length; i++) {
            try {
                keys[i] = filed(evaluator.evaluate(expressions.get(i), batch), batch.size());
            } catch (CodedException e) {
                evaluator.run().putOff(e);
                keys[i] = filed(rowByRow(expressions.get(i), batch), batch.size());
            }
        }
        return keys;
    }

    private ValueVector rowByRow(Expr key, Batch batch) {
        ValueVector values = new ValueVector();
        Batch single = new Batch();
        Evaluator own = new Evaluator(evaluator.run());
        for (int at = 0; at < batch.size(); at++) {
            try {
                Object value = own.valueOf(key, single.reset(batch, new int[] {at}, 1));
                evaluator.hold(Values.weigh(value));
                values.append(value);
            } catch (CodedException e) {
                evaluator.run().putOff(e);
                failed.set(at);
                values.appendNull();
            }
            own.reset();
        }
        return values;
    }

    private static ValueVector filed(ValueVector keys, int count) {
        if (keys.layout() != Layout.OBJECTS) {
            return keys;
        }
        ValueVector filed = new ValueVector();
        for (int at = 0; at < count; at++) {
            Object key = keys.get(at);
            filed.append(key == null ? null : Comparison.asDateTime(key));
        }
        return filed;
    }

    private static boolean isPlainRead(Expr key) {
        return key instanceof Slot || (key instanceof ElementProperty read && read.owner() instanceof Slot);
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
