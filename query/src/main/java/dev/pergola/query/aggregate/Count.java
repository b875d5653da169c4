package dev.pergola.query.aggregate;

import dev.pergola.query.expr.Weight;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.longs.LongArrays;
import org.jspecify.annotations.Nullable;

/** Counts values, or adds them up if they are weights. */
final class Count implements Accumulator {
    private final boolean weighted;
    private final Position at;
    private long[] counts = LongArrays.EMPTY_ARRAY;

    Count(boolean weighted, Position at) {
        this.weighted = weighted;
        this.at = at;
    }

    @Override
    public void grow(int groupCount) {
        counts = LongArrays.grow(counts, groupCount);
    }

    @Override
    public void add(ValueVector values, int @Nullable [] groups, int count) {
        if (groups == null && !weighted && !values.mayHaveNulls()) {
            counts[0] += count;
            return;
        }
        for (int row = 0; row < count; row++) {
            int group = groups == null ? 0 : groups[row];
            if (!values.isNull(row)) {
                counts[group] += weighted ? values.bits()[row] : 1;
            }
            if (counts[group] < 0) {
                throw Weight.overflow(at);
            }
        }
    }

    @Override
    public Object result(int group) {
        return counts[group];
    }
}
