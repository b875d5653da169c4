package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.RowStore;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.query.spill.MergedRuns;
import dev.pergola.query.spill.Run;
import dev.pergola.storage.value.ValueVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Step.Sort}. When only the first k rows are wanted, it sorts whenever it holds about twice that many and
 * keeps k; the last of those then turns away every row that does not come before it. That takes O(n log k) time and
 * O(k) memory. When memory
 * runs short, it sorts what it holds into a run on disk, and merges the runs at the end.
 */
final class SortRows implements Operator {
    private static final int MOVES_PER_CALL = 8192;
    private static final int ROWS_PER_MEMORY_CHECK = 32;
    private static final int LEAST_SURPLUS = 256;

    private final RowOrder rowOrder;
    private final int[] slots;
    private final long wanted;
    private final Operator input;
    private final Meter meter;
    private RowStore store;
    private boolean trimmed;
    private boolean inputEnded;
    private @Nullable MergeSort sort;
    private @Nullable Operator output;

    /** The rows of the last batch that are yet to be added. */
    private ValueVector[] given = {};

    private int givenCount;
    private int added;
    private final List<Run> runs = new ArrayList<>();

    /** While the store is written to the last run: its rows in order, and how many have been written. */
    private @Nullable MergeSort spilling;

    private int spilled;

    SortRows(Step.Sort step, Operator input, Execution run) {
        Step.Page page = step.page();
        this.rowOrder = new RowOrder(step);
        this.slots = Slot.indexes(step.kept());
        // Even for a page of no rows it keeps one, since it needs a last row to compare with.
        this.wanted = page == null ? Long.MAX_VALUE : Math.max(1, PageRows.rowsRead(page, run));
        this.input = input;
        this.meter = run.meter();
        this.store = new RowStore(slots.length, MergeSort.BYTES_PER_ROW, meter);
    }

    @Override
    public @Nullable Batch next() {
        if (spilling != null) {
            spill(spilling);
        } else if (output == null && sort == null) {
            pull();
        }
        if (sort != null) {
            meter.work(Math.min(MOVES_PER_CALL, 8L * store.size()));
            if (sort.advance(MOVES_PER_CALL)) {
                sorted(sort);
                sort = null;
            }
        }
        return output == null ? Batch.EMPTY : output.next();
    }

    private void pull() {
        if (added == givenCount) {
            Batch rows = input.next();
            inputEnded = rows == null;
            if (rows != null && rows.size() > 0) {
                given = rows.columns(slots);
                givenCount = rows.size();
                added = 0;
            }
        }
        boolean full = false;
        while (added < givenCount && !full) {
            add(Math.min(ROWS_PER_MEMORY_CHECK, givenCount - added));
            full = store.shouldSpill();
        }
        if (inputEnded || full || store.size() - wanted >= Math.max(wanted, LEAST_SURPLUS)) {
            sort = rowOrder.sort(store.columns(), store.size(), meter);
        }
    }

    private void add(int count) {
        meter.work(count);
        if (!trimmed) {
            store.append(given, added, count);
        }
        for (int row = added; trimmed && row < added + count; row++) {
            if (rowOrder.compare(given, row, store.columns(), (int) wanted - 1) < 0) {
                store.append(given, row, 1);
            }
        }
        added += count;
    }

    private void sorted(MergeSort order) {
        int count = (int) Math.min(wanted, store.size());
        if (inputEnded && runs.isEmpty()) {
            output = new Replay(store.asBatch(slots), count, order::rowAt);
        } else if (inputEnded || 2L * count > store.size()) {
            runs.add(new Run(slots.length, meter));
            spilling = order;
            spilled = 0;
        } else {
            RowStore best = new RowStore(slots.length, MergeSort.BYTES_PER_ROW, meter);
            for (int i = 0; i < count; i++) {
                best.append(store.columns(), order.rowAt(i), 1);
            }
            store.release();
            store = best;
            trimmed = true;
        }
    }

    private void spill(MergeSort order) {
        Run run = runs.get(runs.size() - 1);
        int count = (int) Math.min(wanted, store.size());
        for (int end = Math.min(count, spilled + Batch.FULL_SIZE); spilled < end; spilled++) {
            run.append(store.columns(), order.rowAt(spilled));
        }
        if (spilled < count) {
            return;
        }
        run.finish();
        spilling = null;
        store.release();
        store = new RowStore(slots.length, MergeSort.BYTES_PER_ROW, meter);
        trimmed = false;
        if (inputEnded) {
            MergedRuns merged = new MergedRuns(runs, slots.length, rowOrder, meter);
            output = () -> {
                Batch rows = merged.next();
                return rows == null ? null : rows.movedTo(slots);
            };
        }
    }
}
