package dev.pergola.query.batch;

import dev.pergola.storage.value.Decimals;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.Values;
import dev.pergola.storage.value.VertexRef;
import it.unimi.dsi.fastutil.HashCommon;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The order, equality and hash of {@link Values} on the rows of vectors, without boxing. */
public final class Vectors {
    private Vectors() {}

    public static ValueVector[] create(int count) {
        ValueVector[] vectors = new ValueVector[count];
        for (int i = 0; i < count; i++) {
            vectors[i] = new ValueVector();
        }
        return vectors;
    }

    public static boolean isNumeric(Layout layout) {
        return layout == Layout.INTEGERS || layout == Layout.FLOATS;
    }

    /** A row that is not NULL, in a {@linkplain #isNumeric numeric} layout. */
    public static double asFloat(ValueVector numbers, int row) {
        long bits = numbers.bits()[row];
        return numbers.layout() == Layout.FLOATS ? Double.longBitsToDouble(bits) : (double) bits;
    }

    /** Whether {@link #compareBits} takes the two layouts. */
    public static boolean comparableAsBits(Layout left, Layout right) {
        return left == right ? left != Layout.OBJECTS && left != Layout.NULLS : isNumeric(left) && isNumeric(right);
    }

    public static int compareBits(Layout leftLayout, long left, Layout rightLayout, long right) {
        if (leftLayout != Layout.FLOATS) {
            return rightLayout != Layout.FLOATS
                    ? Long.compare(left, right)
                    : Values.compareExactly(left, Double.longBitsToDouble(right));
        }
        return rightLayout == Layout.FLOATS
                ? Values.compareFloats(Double.longBitsToDouble(left), Double.longBitsToDouble(right))
                : -Values.compareExactly(right, Double.longBitsToDouble(left));
    }

    public static int compare(ValueVector left, int leftRow, ValueVector right, int rightRow) {
        if (comparableAsBits(left.layout(), right.layout()) && !left.isNull(leftRow) && !right.isNull(rightRow)) {
            return compareBits(left.layout(), left.bits()[leftRow], right.layout(), right.bits()[rightRow]);
        }
        return Values.compare(left.get(leftRow), right.get(rightRow));
    }

    public static boolean same(ValueVector left, int leftRow, ValueVector right, int rightRow) {
        return left.layout() == Layout.OBJECTS
                ? Values.same(left.get(leftRow), right.get(rightRow))
                : compare(left, leftRow, right, rightRow) == 0;
    }

    /** Whether each of the first rows is the same as the row of another vector that is named for it, if one is. */
    static boolean allSame(ValueVector left, int count, ValueVector right, int[] rightRows) {
        boolean byBits = isPlain(left) && isPlain(right) && left.layout() == right.layout();
        long[] lefts = left.bits();
        long[] rights = right.bits();
        for (int row = 0; row < count; row++) {
            int other = rightRows[row];
            if (other >= 0 && !(byBits ? lefts[row] == rights[other] : same(left, row, right, other))) {
                return false;
            }
        }
        return true;
    }

    /** A hash that agrees with {@link #same}, whatever the layout. It is yet to be mixed. */
    public static long hash(ValueVector vector, int row) {
        if (vector.isNull(row)) {
            return 0;
        }
        return switch (vector.layout()) {
            case OBJECTS -> hashBits(vector.get(row));
            case FLOATS -> hashBits(Double.longBitsToDouble(vector.bits()[row]));
            default -> vector.bits()[row];
        };
    }

    /** The hash of a key, from that of its columns so far and that of the next. */
    static long mix(long before, long next) {
        return HashCommon.mix(Long.rotateLeft(before, Integer.SIZE) + next);
    }

    static void mixInto(long[] hashes, ValueVector vector, int count) {
        boolean plain = isPlain(vector);
        long[] bits = vector.bits();
        for (int row = 0; row < count; row++) {
            hashes[row] = mix(hashes[row], plain ? bits[row] : hash(vector, row));
        }
    }

    /** Whether its bits alone tell its values apart. */
    private static boolean isPlain(ValueVector vector) {
        return !vector.mayHaveNulls() && vector.layout() != Layout.FLOATS;
    }

    public static void repeat(@Nullable Object value, int count, ValueVector into) {
        int first = into.size();
        if (count > 0) {
            into.append(value);
        }
        if (count > 1 && !into.mayHaveNulls()) {
            long[] bits = into.extend(into.layout(), count - 1);
            Arrays.fill(bits, first + 1, first + count, bits[first]);
        } else {
            for (int i = 1; i < count; i++) {
                into.append(value);
            }
        }
    }

    public static void appendRange(ValueVector source, int from, int count, ValueVector into) {
        if (count > 0 && !source.mayHaveNulls() && into.accepts(source.layout())) {
            int at = into.size();
            System.arraycopy(source.bits(), from, into.extend(source.layout(), count), at, count);
        } else {
            for (int row = from; row < from + count; row++) {
                into.appendRow(source, row);
            }
        }
    }

    private static long hashBits(@Nullable Object value) {
        if (value instanceof String text) {
            return text.hashCode();
        } else if (value instanceof Long whole) {
            return whole;
        } else if (value instanceof Double number) {
            return hashBits(number.doubleValue());
        } else if (value instanceof BigDecimal decimal) {
            return Decimals.simplest(decimal) instanceof Long whole ? whole : hashBits(decimal.doubleValue());
        } else if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        return value instanceof VertexRef vertex ? vertex.id() : Values.hash(value);
    }

    private static long hashBits(double number) {
        long whole = (long) number;
        return Values.compareExactly(whole, number) == 0 ? whole : Double.doubleToLongBits(number);
    }
}
