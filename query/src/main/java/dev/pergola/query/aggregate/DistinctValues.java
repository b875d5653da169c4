package dev.pergola.query.aggregate;

import dev.pergola.query.batch.DistinctRows;
import dev.pergola.query.expr.Execution;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import org.jspecify.annotations.Nullable;

/** Passes each value on to another accumulator once for each group. */
final class DistinctValues implements Accumulator {
    private final Accumulator target;
    private final Execution run;
    private final ValueVector groupColumn = new ValueVector();
    private final ValueVector fresh = new ValueVector();
    private @Nullable DistinctRows seen;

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
        ValueVector[] key =
                groups == null ? new ValueVector[] {values} : new ValueVector[] {values, asColumn(groups, count)};
        if (seen == null) {
            seen = new DistinctRows(key.length, () -> run.graph().vertexIdLimit(), run.meter());
        }
        int freshCount = seen.pick(key, count);
        if (freshCount == count) {
            target.add(values, groups, count);
            return;
        }
        int[] rows = seen.picked();
        fresh.clear();
        fresh.appendRows(values, rows, freshCount);
        for (int i = 0; groups != null && i < freshCount; i++) {
            rows[i] = groups[rows[i]];
        }
        target.add(fresh, groups == null ? null : rows, freshCount);
    }

    @Override
    public @Nullable Object result(int group) {
        return target.result(group);
    }

    @Override
    public void release() {
        target.release();
        if (seen != null) {
            seen.release();
            seen = null;
        }
    }

    private ValueVector asColumn(int[] groups, int count) {
        groupColumn.clear();
        long[] bits = groupColumn.extend(Layout.INTEGERS, count);
        for (int row = 0; row < count; row++) {
            bits[row] = groups[row];
        }
        return groupColumn;
    }
}
