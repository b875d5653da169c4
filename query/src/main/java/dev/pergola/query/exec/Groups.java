package dev.pergola.query.exec;

import dev.pergola.query.aggregate.Accumulator;
import dev.pergola.query.aggregate.AggregateCall;
import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.GroupTable;
import dev.pergola.query.batch.RowStore;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.spill.Overflow;
import dev.pergola.query.spill.Reduction;
import dev.pergola.query.spill.Run;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates rows whose columns, from slot 0 on, are the key and then an argument for each call. A result has the key
 * and each call's value. Once the table is full, the rows of its groups still go to it, and the others to an overflow.
 */
final class Groups implements Reduction {
    private final int keyWidth;
    private final List<AggregateCall> calls;
    private final int depth;
    private final int[] slots;
    private final Execution run;
    private final IntList absent = new IntArrayList();
    private @Nullable Table table;
    private @Nullable Overflow overflow;

    Groups(int keyWidth, List<AggregateCall> calls, Execution run) {
        this(keyWidth, calls, 0, run);
    }

    /** Each overflow that the rows have been through has added a column. */
    private Groups(int keyWidth, List<AggregateCall> calls, int depth, Execution run) {
        this.keyWidth = keyWidth;
        this.calls = calls;
        this.depth = depth;
        this.slots = Run.firstSlots(keyWidth + calls.size() + depth);
        this.run = run;
        this.table = new Table();
    }

    @Override
    public Batch add(Batch rows) {
        Objects.requireNonNull(table).add(rows);
        if (!absent.isEmpty()) {
            if (overflow == null) {
                overflow = new Overflow(
                        keyWidth, slots.length, depth, run.meter(), () -> new Groups(keyWidth, calls, depth + 1, run));
            }
            overflow.add(rows.columns(slots), rows.size(), absent);
            absent.clear();
        }
        return Batch.EMPTY;
    }

    @Override
    public @Nullable Batch next() {
        if (table != null) {
            Batch results = table.next();
            if (results != null) {
                return results;
            }
            table.release();
            table = null;
        }
        return overflow == null ? null : overflow.next();
    }

    /** The groups in memory. With no key there is one, whatever the rows. */
    private final class Table {
        private final int[] keySlots = Arrays.copyOf(slots, keyWidth);
        private final int[] addedSlots = Arrays.copyOfRange(slots, slots.length - depth, slots.length);
        private final GroupTable keys =
                new GroupTable(keyWidth, Accumulator.BYTES_PER_GROUP * calls.size(), run.meter());

        /** The added columns of each group's first row. */
        private final RowStore added = new RowStore(depth, 0, run.meter());

        private final Accumulator[] accumulators = new Accumulator[calls.size()];
        private final Batch present = new Batch();
        private int[] groups = IntArrays.EMPTY_ARRAY;
        private int[] presentRows = IntArrays.EMPTY_ARRAY;
        private int completed;
        private int given;

        Table() {
            for (int i = 0; i < accumulators.length; i++) {
                accumulators[i] = calls.get(i).start(run);
                accumulators[i].grow(1);
            }
        }

        void add(Batch rows) {
            Batch kept = keyWidth == 0 ? rows : findGroups(rows);
            for (int i = 0; i < accumulators.length && kept.size() > 0; i++) {
                accumulators[i].grow(size());
                accumulators[i].add(kept.column(keyWidth + i), keyWidth == 0 ? null : groups, kept.size());
            }
        }

        @Nullable
        Batch next() {
            for (; completed < accumulators.length; completed++) {
                if (!accumulators[completed].complete()) {
                    return Batch.EMPTY;
                }
            }
            int count = Math.min(Batch.FULL_SIZE, size() - given);
            if (count == 0) {
                return null;
            }
            ValueVector[] columns = Vectors.create(slots.length);
            for (int i = 0; i < keyWidth; i++) {
                Vectors.appendRange(keys.keys().columns()[i], given, count, columns[i]);
            }
            for (int i = 0; i < accumulators.length; i++) {
                for (int group = given; group < given + count; group++) {
                    columns[keyWidth + i].append(accumulators[i].result(group));
                }
            }
            for (int i = 0; i < depth; i++) {
                Vectors.appendRange(added.columns()[i], given, count, columns[addedSlots[i]]);
            }
            given += count;
            run.meter().work(count);
            return Batch.of(slots, columns, count);
        }

        void release() {
            keys.keys().release();
            added.release();
            for (Accumulator accumulator : accumulators) {
                accumulator.release();
            }
        }

        private int size() {
            return keyWidth == 0 ? 1 : keys.size();
        }

        /** The rows whose group is in the table. */
        private Batch findGroups(Batch rows) {
            ValueVector[] key = rows.columns(keySlots);
            groups = keys.findAll(key, rows.size());
            presentRows = IntArrays.grow(presentRows, rows.size());
            int count = 0;
            for (int row = 0; row < rows.size(); row++) {
                int group = groups[row] != GroupTable.ABSENT ? groups[row] : keys.findOrAddUnlessFull(key, row);
                if (group == GroupTable.ABSENT) {
                    absent.add(row);
                    continue;
                } else if (depth > 0 && group == added.size()) {
                    added.append(rows.columns(addedSlots), row, 1);
                }
                groups[count] = group;
                presentRows[count++] = row;
            }
            return count == rows.size() ? rows : present.reset(rows, presentRows, count);
        }
    }
}
