package dev.pergola.query.aggregate;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.spill.MergedRuns;
import dev.pergola.query.spill.Run;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The value at a fraction of each group's sorted values. When memory runs short they go to disk in sorted runs, and only
 * the one or two around that place are kept from their merge.
 */
final class Percentile implements Accumulator {
    private static final int GROUP = 0;
    private static final int VALUE = 1;

    private final GroupValues values;
    private final double fraction;
    private final boolean discrete;
    private final Meter meter;
    private final List<Run> runs = new ArrayList<>();
    private long[] spilledCounts = LongArrays.EMPTY_ARRAY;
    private @Nullable MergedRuns merged;

    /** The group that the merge is in, how many of its values have passed, and the places of those to keep. */
    private int mergedGroup = -1;

    private long passed;
    private long low;
    private long high;

    /** Unless it is {@code discrete}, it interpolates. */
    Percentile(GroupValues values, double fraction, boolean discrete, Meter meter) {
        this.values = values;
        this.fraction = fraction;
        this.discrete = discrete;
        this.meter = meter;
    }

    @Override
    public void grow(int groupCount) {
        values.grow(groupCount);
    }

    @Override
    public void add(ValueVector more, int @Nullable [] groups, int count) {
        values.add(more, groups, count);
        if (values.shouldSpill()) {
            spill();
        }
    }

    @Override
    public boolean complete() {
        if (runs.isEmpty()) {
            return true;
        } else if (merged == null) {
            spill();
            merged = new MergedRuns(runs, 2, Percentile::compare, meter);
        }
        Batch rows = merged.next();
        if (rows != null && rows.size() > 0) {
            keepWanted(rows);
        }
        return rows == null;
    }

    @Override
    public @Nullable Object result(int group) {
        while (!complete()) {
            meter.work(1);
        }
        List<Object> sorted = sorted(group);
        if (sorted == null) {
            return null;
        }
        boolean whole = runs.isEmpty();
        long count = whole ? sorted.size() : spilledCounts[group];
        Object below = sorted.get(whole ? (int) lowPlace(count) : 0);
        if (discrete) {
            return below;
        }
        Object above = sorted.get(whole ? (int) highPlace(count) : sorted.size() - 1);
        return between(((Number) below).doubleValue(), ((Number) above).doubleValue(), place(count) % 1);
    }

    @Override
    public void release() {
        values.clear();
    }

    private double place(long count) {
        return fraction * (double) (count - 1);
    }

    private long lowPlace(long count) {
        if (!discrete) {
            return (long) place(count);
        }
        // In decimal, since 0.07 * 100 is a little over 7 in floats.
        BigDecimal covered = BigDecimal.valueOf(fraction).multiply(BigDecimal.valueOf(count));
        return Math.max(0, covered.setScale(0, RoundingMode.CEILING).longValue() - 1);
    }

    private long highPlace(long count) {
        return discrete ? lowPlace(count) : (long) Math.ceil(place(count));
    }

    private static double between(double below, double above, double share) {
        if (below == above) {
            return below;
        }
        return Double.isFinite(above - below) ? below + share * (above - below) : (1 - share) * below + share * above;
    }

    private @Nullable List<Object> sorted(int group) {
        List<Object> list = values.of(group);
        if (list != null) {
            list.sort((left, right) -> {
                meter.work(1);
                return Values.compare(left, right);
            });
        }
        return list;
    }

    private void spill() {
        spilledCounts = LongArrays.grow(spilledCounts, values.groupCount());
        Run run = new Run(2, meter);
        ValueVector[] row = Vectors.create(2);
        for (int group = 0; group < values.groupCount(); group++) {
            row[GROUP].clear();
            row[GROUP].append((long) group);
            for (Object value : Objects.requireNonNullElse(sorted(group), List.of())) {
                row[VALUE].clear();
                row[VALUE].append(value);
                run.append(row, 0);
                spilledCounts[group]++;
            }
        }
        runs.add(run.finish());
        values.clear();
    }

    private void keepWanted(Batch rows) {
        long[] groups = rows.column(GROUP).bits();
        for (int row = 0; row < rows.size(); row++, passed++) {
            if (groups[row] != mergedGroup) {
                mergedGroup = (int) groups[row];
                passed = 0;
                low = lowPlace(spilledCounts[mergedGroup]);
                high = highPlace(spilledCounts[mergedGroup]);
            }
            if (passed == low || passed == high) {
                values.add(mergedGroup, rows.column(VALUE).get(row));
            }
        }
    }

    private static int compare(ValueVector[] firsts, int first, ValueVector[] seconds, int second) {
        int order = Long.compare(firsts[GROUP].bits()[first], seconds[GROUP].bits()[second]);
        return order != 0 ? order : Vectors.compare(firsts[VALUE], first, seconds[VALUE], second);
    }
}
