package dev.pergola.query.aggregate;

import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Meter;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The least or the greatest value, in the order of {@code ORDER BY}. */
final class Extreme implements Accumulator {
    private final boolean least;
    private final Meter meter;
    private @Nullable Object[] best = {};
    private long reserved;

    Extreme(boolean least, Meter meter) {
        this.least = least;
        this.meter = meter;
    }

    @Override
    public void grow(int groupCount) {
        if (groupCount > best.length) {
            best = Arrays.copyOf(best, Math.max(groupCount, 2 * best.length));
        }
    }

    @Override
    public void add(ValueVector values, int @Nullable [] groups, int count) {
        for (int row = 0; row < count; row++) {
            int group = groups == null ? 0 : groups[row];
            Object current = best[group];
            if (!values.isNull(row) && (current == null || beats(values, row, current))) {
                Object value = values.get(row);
                long growth = Values.weigh(value) - Values.weigh(current);
                meter.reserve(growth);
                reserved += growth;
                best[group] = value;
            }
        }
    }

    @Override
    public @Nullable Object result(int group) {
        return best[group];
    }

    @Override
    public void release() {
        meter.release(reserved);
        reserved = 0;
    }

    private boolean beats(ValueVector values, int row, Object current) {
        Layout layout = values.layout();
        int order;
        if (Vectors.isNumeric(layout) && current instanceof Long whole) {
            order = Vectors.compareBits(layout, values.bits()[row], Layout.INTEGERS, whole);
        } else if (Vectors.isNumeric(layout) && current instanceof Double number) {
            order = Vectors.compareBits(layout, values.bits()[row], Layout.FLOATS, Double.doubleToRawLongBits(number));
        } else {
            order = Values.compare(values.get(row), current);
        }
        return least ? order < 0 : order > 0;
    }
}
