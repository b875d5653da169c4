package dev.pergola.query.aggregate;

import dev.pergola.query.batch.Vectors;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A variance or a standard deviation, by Welford's method, which stays accurate for values far from zero. */
final class Spread implements Accumulator {
    private final AggregateFunction function;
    private final Position at;
    private final BitSet hasNonFinite = new BitSet();
    private long[] counts = LongArrays.EMPTY_ARRAY;
    private double[] means = DoubleArrays.EMPTY_ARRAY;
    private double[] squares = DoubleArrays.EMPTY_ARRAY;

    Spread(AggregateFunction function, Position at) {
        this.function = function;
        this.at = at;
    }

    @Override
    public void grow(int groupCount) {
        counts = LongArrays.grow(counts, groupCount);
        means = DoubleArrays.grow(means, groupCount);
        squares = DoubleArrays.grow(squares, groupCount);
    }

    @Override
    public void add(ValueVector values, int @Nullable [] groups, int count) {
        boolean numeric = Vectors.isNumeric(values.layout());
        for (int row = 0; row < count; row++) {
            if (!values.isNull(row)) {
                int group = groups == null ? 0 : groups[row];
                double number = numeric
                        ? Vectors.asFloat(values, row)
                        : ((Number) function.checked(Objects.requireNonNull(values.get(row)), at)).doubleValue();
                double distance = number - means[group];
                means[group] += distance / (double) ++counts[group];
                squares[group] += distance * (number - means[group]);
                if (!Double.isFinite(number)) {
                    hasNonFinite.set(group);
                }
            }
        }
    }

    @Override
    public @Nullable Object result(int group) {
        boolean sample = function == AggregateFunction.STDDEV_SAMP || function == AggregateFunction.VAR_SAMP;
        long divisor = counts[group] - (sample ? 1 : 0);
        if (divisor <= 0) {
            return null;
        } else if (hasNonFinite.get(group)) {
            return Double.NaN;
        } else if (!Double.isFinite(squares[group])) {
            throw at.error(
                    ErrorCode.ARITHMETIC_ERROR, "The variance overflows a 64-bit float. Scale the numbers down.");
        }
        double variance = squares[group] / (double) divisor;
        return function == AggregateFunction.VAR_SAMP || function == AggregateFunction.VAR_POP
                ? variance
                : Math.sqrt(variance);
    }
}
