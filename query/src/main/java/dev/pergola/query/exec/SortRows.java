package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.RowStore;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.value.ValueVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Step.Sort}. When only the first k rows are wanted, it sorts whenever it holds about twice that many and
 * keeps k; the last of those then turns away every row that does not come before it. That takes O(n log k) time and
 * O(k) memory.
 */
final class SortRows implements Operator {
    private static final int MOVES_PER_CALL = 8192;
    private static final int LEAST_SURPLUS = 256;
    private static final int ORDER_BYTES_PER_ROW = 2 * Integer.BYTES;

    private final List<Step.SortKey> keys;
    private final int[] slots;
    private final int[] keyColumns;
    private final long wanted;
    private final Operator input;
    private final Meter meter;
    private RowStore store;
    private boolean trimmed;
    private boolean inputEnded;
    private @Nullable MergeSort sort;
    private @Nullable Replay output;

    SortRows(Step.Sort step, Operator input, Execution run) {
        Step.Page page = step.page();
        this.keys = step.keys();
        this.slots = Slot.indexes(step.kept());
        this.keyColumns =
                keys.stream().mapToInt(key -> step.kept().indexOf(key.slot())).toArray();
        // Even for a page of no rows it keeps one, since it needs a last row to compare with.
        this.wanted = page == null ? Long.MAX_VALUE : Math.max(1, PageRows.rowsRead(page, run));
        this.input = input;
        this.meter = run.meter();
        this.store = new RowStore(slots.length, ORDER_BYTES_PER_ROW, meter);
    }

    @Override
    public @Nullable Batch next() {
        if (output == null && sort == null) {
            pull();
        }
        if (sort != null) {
            meter.work(Math.min(MOVES_PER_CALL, 8L * store.size()));
            if (sort.advance(MOVES_PER_CALL)) {
                sorted(sort.order());
                sort = null;
            }
        }
        return output == null ? Batch.EMPTY : output.next();
    }

    private void pull() {
        Batch rows = input.next();
        if (rows == null) {
            inputEnded = true;
        } else if (rows.size() > 0) {
            add(rows.columns(slots), rows.size());
        }
        if (inputEnded || store.size() - wanted >= Math.max(wanted, LEAST_SURPLUS)) {
            ValueVector[] columns = store.columns();
            sort = new MergeSort(store.size(), (first, second) -> compare(columns, first, columns, second));
        }
    }

    private void add(ValueVector[] columns, int count) {
        meter.work(count);
        if (!trimmed) {
            store.append(columns, 0, count);
            return;
        }
        for (int row = 0; row < count; row++) {
            if (compare(columns, row, store.columns(), (int) wanted - 1) < 0) {
                store.append(columns, row, 1);
            }
        }
    }

    private void sorted(int[] order) {
        int count = (int) Math.min(wanted, store.size());
        if (inputEnded) {
            output = new Replay(store.asBatch(slots), count, position -> order[position]);
            return;
        }
        RowStore best = new RowStore(slots.length, ORDER_BYTES_PER_ROW, meter);
        for (int i = 0; i < count; i++) {
            best.append(store.columns(), order[i], 1);
        }
        store.release();
        store = best;
        trimmed = true;
    }

    private int compare(ValueVector[] firsts, int first, ValueVector[] seconds, int second) {
        for (int i = 0; i < keyColumns.length; i++) {
            ValueVector left = firsts[keyColumns[i]];
            ValueVector right = seconds[keyColumns[i]];
            int order = Vectors.compare(left, first, right, second);
            if (order != 0) {
                Step.SortKey key = keys.get(i);
                boolean reversed = (left.isNull(first) || right.isNull(second)) ? key.nullsFirst() : key.descending();
                return reversed ? -order : order;
            }
        }
        return 0;
    }
}
