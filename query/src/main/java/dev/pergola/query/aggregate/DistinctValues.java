package dev.pergola.query.aggregate;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.spill.FirstRows;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.IntArrays;
import org.jspecify.annotations.Nullable;

/** Passes each value on to another accumulator once for each group. */
final class DistinctValues implements Accumulator {
    private static final int VALUE = 0;
    private static final int GROUP = 1;

    private final Accumulator target;
    private final Execution run;
    private final ValueVector groupColumn = new ValueVector();
    private final Batch given = new Batch();
    private int[] freshGroups = IntArrays.EMPTY_ARRAY;
    private boolean grouped;
    private @Nullable FirstRows firstRows;

    DistinctValues(Accumulator target, Execution run) {
        this.target = target;
        this.run = run;
    }

    @Override
    public void grow(int groupCount) {
        target.grow(groupCount);
    }

    @Override
    public void add(ValueVector values, int @Nullable [] groups, int count) {
        if (firstRows == null) {
            grouped = groups != null;
            int[] slots = grouped ? new int[] {VALUE, GROUP} : new int[] {VALUE};
            firstRows = new FirstRows(slots, slots.length, () -> run.graph().vertexIdLimit(), run.meter());
        }
        given.reset(count).put(VALUE, values);
        if (groups != null) {
            groupColumn.clear();
            long[] bits = groupColumn.extend(Layout.INTEGERS, count);
            for (int row = 0; row < count; row++) {
                bits[row] = groups[row];
            }
            given.put(GROUP, groupColumn);
        }
        passOn(firstRows.add(given));
    }

    @Override
    public boolean complete() {
        Batch rest = firstRows == null ? null : firstRows.next();
        if (rest == null) {
            return target.complete();
        }
        passOn(rest);
        return false;
    }

    @Override
    public @Nullable Object result(int group) {
        while (!complete()) {
            run.meter().work(1);
        }
        return target.result(group);
    }

    @Override
    public void release() {
        if (firstRows != null) {
            firstRows.releaseKeys();
        }
        target.release();
    }

    private void passOn(Batch fresh) {
        if (fresh.size() == 0) {
            return;
        } else if (grouped) {
            long[] groups = fresh.column(GROUP).bits();
            freshGroups = IntArrays.grow(freshGroups, fresh.size(), 0);
            for (int row = 0; row < fresh.size(); row++) {
                freshGroups[row] = (int) groups[row];
            }
        }
        target.add(fresh.column(VALUE), grouped ? freshGroups : null, fresh.size());
    }
}
