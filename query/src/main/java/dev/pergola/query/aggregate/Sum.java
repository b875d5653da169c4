package dev.pergola.query.aggregate;

import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Decimals;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A sum or an average that hardly depends on the order of the rows. Integers are added exactly, in two halves, so only
 * the total can overflow. Floats carry their rounding errors along (Knuth's two-sum). Decimals are exact.
 */
final class Sum implements Accumulator {
    private static final long LOW_HALF = 0xFFFF_FFFFL;

    private final AggregateFunction function;
    private final Position at;
    private final BitSet hasFloats = new BitSet();
    private final BitSet hasNonFinite = new BitSet();
    private long[] counts = LongArrays.EMPTY_ARRAY;
    private long[] highs = LongArrays.EMPTY_ARRAY;
    private long[] lows = LongArrays.EMPTY_ARRAY;
    private double[] totals = DoubleArrays.EMPTY_ARRAY;
    private double[] errors = DoubleArrays.EMPTY_ARRAY;

    /** The total of each group's decimals; it grows only when one is added. */
    private @Nullable BigDecimal[] decimals = {};

    Sum(AggregateFunction function, Position at) {
        this.function = function;
        this.at = at;
    }

    @Override
    public void grow(int groupCount) {
        counts = LongArrays.grow(counts, groupCount);
        highs = LongArrays.grow(highs, groupCount);
        lows = LongArrays.grow(lows, groupCount);
        totals = DoubleArrays.grow(totals, groupCount);
        errors = DoubleArrays.grow(errors, groupCount);
    }

    @Override
    public void add(ValueVector values, int @Nullable [] groups, int count) {
        Layout layout = values.layout();
        if (layout != Layout.INTEGERS && layout != Layout.FLOATS) {
            for (int row = 0; row < count; row++) {
                addObject(groups == null ? 0 : groups[row], values.get(row));
            }
        } else if (groups == null && !values.mayHaveNulls()) {
            addRange(0, layout, values.bits(), 0, count);
        } else {
            for (int row = 0; row < count; row++) {
                if (!values.isNull(row)) {
                    addRange(groups == null ? 0 : groups[row], layout, values.bits(), row, row + 1);
                }
            }
        }
    }

    @Override
    public @Nullable Object result(int group) {
        long high = highs[group];
        BigDecimal decimal = group < decimals.length ? decimals[group] : null;
        if (counts[group] == 0) {
            return null;
        } else if (decimal != null && !hasFloats.get(group)) {
            return exactResult(group, decimal);
        } else if (function == AggregateFunction.SUM && !hasFloats.get(group)) {
            if (high != (int) high) {
                throw overflow("integer");
            }
            return (high << 32) | lows[group];
        } else if (hasNonFinite.get(group)) {
            return totals[group];
        }
        double sum = totals[group]
                + ((double) high * 0x1p32 + (double) lows[group])
                + errors[group]
                + (decimal == null ? 0 : decimal.doubleValue());
        if (!Double.isFinite(sum)) {
            throw overflow("float");
        }
        return function == AggregateFunction.SUM ? sum : sum / (double) counts[group];
    }

    private BigDecimal exactResult(int group, BigDecimal decimal) {
        BigInteger integers = BigInteger.valueOf(highs[group]).shiftLeft(32).add(BigInteger.valueOf(lows[group]));
        BigDecimal sum = decimal.add(new BigDecimal(integers));
        try {
            return Decimals.bounded(
                    function == AggregateFunction.SUM ? sum : Decimals.divide(sum, BigDecimal.valueOf(counts[group])));
        } catch (ArithmeticException e) {
            throw at.error(ErrorCode.ARITHMETIC_ERROR, "The sum overflows a decimal. Scale the numbers down.");
        }
    }

    private void addObject(int group, @Nullable Object value) {
        if (value instanceof Long whole) {
            addRange(group, Layout.INTEGERS, new long[] {whole}, 0, 1);
        } else if (value instanceof Double number) {
            addRange(group, Layout.FLOATS, new long[] {Double.doubleToRawLongBits(number)}, 0, 1);
        } else if (value instanceof BigDecimal decimal) {
            if (group >= decimals.length) {
                decimals = Arrays.copyOf(decimals, counts.length);
            }
            BigDecimal total = decimals[group];
            decimals[group] = total == null ? decimal : total.add(decimal);
            counts[group]++;
        } else if (value != null) {
            throw Mismatch.of(at, function.text() + " needs numbers", value);
        }
    }

    private void addRange(int group, Layout layout, long[] bits, int from, int until) {
        counts[group] += until - from;
        if (layout == Layout.INTEGERS) {
            addIntegers(group, bits, from, until);
        } else {
            addFloats(group, bits, from, until);
        }
    }

    private void addIntegers(int group, long[] values, int from, int until) {
        long high = 0;
        long low = lows[group];
        for (int i = from; i < until; i++) {
            high += values[i] >> 32;
            low += values[i] & LOW_HALF;
        }
        try {
            highs[group] = Math.addExact(highs[group], high + (low >>> 32));
        } catch (ArithmeticException e) {
            throw overflow("integer");
        }
        lows[group] = low & LOW_HALF;
    }

    private void addFloats(int group, long[] bits, int from, int until) {
        double total = totals[group];
        double error = errors[group];
        for (int i = from; i < until; i++) {
            double value = Double.longBitsToDouble(bits[i]);
            double sum = total + value;
            double added = sum - total;
            error += (total - (sum - added)) + (value - added);
            total = sum;
        }
        totals[group] = total;
        errors[group] = error;
        hasFloats.set(group);
        for (int i = from; !Double.isFinite(total) && i < until; i++) {
            if (!Double.isFinite(Double.longBitsToDouble(bits[i]))) {
                hasNonFinite.set(group);
            }
        }
    }

    private CodedException overflow(String kind) {
        return at.error(ErrorCode.ARITHMETIC_ERROR, "The sum overflows a 64-bit " + kind + ". Scale the numbers down.");
    }
}
