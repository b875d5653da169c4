package dev.pergola.query.path.weighted;

import dev.pergola.query.budget.SpareArrays;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;

/**
 * The costs of one search, each in a {@code long} that compares as the cost does. They are exact integers until the
 * search meets a float, and the bits of floats from then on. A cost that is kept while a weight is encoded must lie in
 * a {@link #column}, where that change converts it.
 */
public final class Costs {
    /** A sum that is too large. It sorts last, so it is an error only for a search that gets as far as it. */
    public static final long OVERFLOW = Long.MAX_VALUE;

    /** Costs that change their kind with the rest. */
    public static final class Column extends LongArrayList {
        private static final long serialVersionUID = 1;

        /** Drops the costs that do not fit. */
        void resize(SpareArrays spares, int capacity) {
            a = spares.resize(a, capacity);
            size = Math.min(size, capacity);
        }
    }

    private final List<LongArrayList> columns = new ArrayList<>();
    private boolean floats;

    public Column column() {
        Column column = new Column();
        columns.add(column);
        return column;
    }

    /** Empties the columns, and goes back to integers. */
    public void reset() {
        columns.forEach(LongArrayList::clear);
        floats = false;
    }

    /** Takes a weight that {@link Weight#check} has passed. */
    public long encode(Number weight) {
        if (!(weight instanceof Long)) {
            turnToFloats();
        }
        return atMost(weight);
    }

    public Number decode(long cost) {
        if (floats) {
            return Double.longBitsToDouble(cost);
        }
        return cost;
    }

    public long add(long first, long second) {
        if (!floats) {
            long sum = first + second;
            return sum < 0 ? OVERFLOW : sum;
        }
        // The bits of OVERFLOW are a NaN.
        double sum = Double.longBitsToDouble(first) + Double.longBitsToDouble(second);
        return sum <= Double.MAX_VALUE ? Double.doubleToRawLongBits(sum) : OVERFLOW;
    }

    /** By how much a cost is above another, or 0. */
    public long excess(long cost, long base) {
        if (cost <= base || cost == OVERFLOW) {
            return cost <= base ? 0 : OVERFLOW;
        }
        return floats
                ? Double.doubleToRawLongBits(Double.longBitsToDouble(cost) - Double.longBitsToDouble(base))
                : cost - base;
    }

    public static CodedException overflow() {
        return new CodedException(
                ErrorCode.WEIGHT_OVERFLOW,
                "The weights of a path add up to more than a 64-bit number holds. Scale them down, or use floats in"
                        + " place of integers.");
    }

    boolean floats() {
        return floats;
    }

    /** The highest cost that is not above a number, which is not negative. */
    long atMost(Number number) {
        return floats ? atMost(number.doubleValue()) : number.longValue();
    }

    long atMost(double number) {
        return floats ? Double.doubleToRawLongBits(Math.abs(number)) : (long) number;
    }

    void turnToFloats() {
        if (!floats) {
            floats = true;
            for (LongArrayList column : columns) {
                column.replaceAll((long cost) -> cost == OVERFLOW ? cost : Double.doubleToRawLongBits((double) cost));
            }
        }
    }
}
