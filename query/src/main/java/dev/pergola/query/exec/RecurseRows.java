package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.GroupTable;
import dev.pergola.query.batch.RowStore;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Recursion;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs {@link Recursion}. Rows go on as they are found, so a {@code LIMIT} ends an endless one. */
final class RecurseRows implements Operator {
    private final int[] slots;
    private final int[] seeds;
    private final int[] results;
    private final Meter meter;
    private final BranchRun again;
    private final @Nullable GroupTable seen;
    private final IntArrayList fresh = new IntArrayList();
    private final Batch output = new Batch();
    private @Nullable Operator input;

    /** The rows that the branch is being given, and those that it will be given in the next round. */
    private RowStore given;

    private RowStore found;
    private Operator round = () -> null;

    RecurseRows(Recursion step, Operator input, Execution run) {
        this.slots = Slot.indexes(step.slots());
        this.seeds = Slot.indexes(step.seeds());
        this.results = Slot.indexes(step.again().results());
        this.meter = run.meter();
        this.again = new BranchRun(step.again(), step.origin(), run);
        this.seen = step.all() ? null : new GroupTable(slots.length, 0, meter);
        this.input = input;
        this.given = new RowStore(slots.length, 0, meter);
        this.found = new RowStore(slots.length, 0, meter);
        again.begin(Batch.EMPTY, 0);
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = input == null ? again.next() : input.next();
        if (rows != null) {
            return rows.size() == 0 ? rows : keepNew(rows.columns(input == null ? results : seeds), rows.size());
        }
        input = null;
        Batch more = round.next();
        if (more != null) {
            again.begin(more, 0);
            return Batch.EMPTY;
        }
        given.release();
        given = found;
        found = new RowStore(slots.length, 0, meter);
        round = new Replay(given.asBatch(slots), given.size(), IntUnaryOperator.identity());
        return given.size() == 0 ? null : Batch.EMPTY;
    }

    private Batch keepNew(ValueVector[] columns, int count) {
        fresh.clear();
        for (int row = 0; row < count; row++) {
            if (seen == null || seen.size() == seen.findOrAdd(columns, row)) {
                fresh.add(row);
                found.append(columns, row, 1);
            }
        }
        meter.work(count);
        return output.reset(Batch.of(slots, columns, count), fresh.elements(), fresh.size());
    }
}
