package dev.pergola.query.exec;

import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.SortedValues;
import dev.pergola.query.plan.Step;
import dev.pergola.query.spill.MergedRuns;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.time.Instant;
import java.util.List;

/** The order of a {@link Step.Sort}, for rows whose columns are those that it keeps. */
final class RowOrder implements MergedRuns.Order {
    /** This character and all later ones start a text alike. */
    private static final int LAST_CHARACTER = 0xFF;

    private final List<SortedValues.Key> keys;
    private final int[] keyColumns;

    RowOrder(Step.Sort step) {
        this.keys = step.keys().stream()
                .map(key -> new SortedValues.Key(key.descending(), key.nullsFirst()))
                .toList();
        this.keyColumns = step.keys().stream()
                .mapToInt(key -> step.kept().indexOf(key.slot()))
                .toArray();
    }

    @Override
    public int compare(ValueVector[] firsts, int first, ValueVector[] seconds, int second) {
        for (int i = 0; i < keyColumns.length; i++) {
            ValueVector left = firsts[keyColumns[i]];
            ValueVector right = seconds[keyColumns[i]];
            int order = Vectors.compare(left, first, right, second);
            if (order != 0) {
                return keys.get(i).apply(order, left.isNull(first) || right.isNull(second));
            }
        }
        return 0;
    }

    /** A sort of some rows. It is given as much of their keys as it has bits for, each key in as few as it needs. */
    MergeSort sort(ValueVector[] columns, int size, Meter meter) {
        long[] starts = new long[size];
        long[] codes = new long[size];
        int free = MergeSort.keyBits(size);
        boolean whole = true;
        for (int i = 0; i < keyColumns.length && whole; i++) {
            ValueVector column = columns[keyColumns[i]];
            whole = free > 1 && encode(column, codes, meter);
            if (whole) {
                free -= pack(column, keys.get(i), codes, free, starts);
                whole = free >= 0 && column.layout() != Layout.OBJECTS;
            }
        }
        return new MergeSort(starts, whole ? null : (first, second) -> compare(columns, first, columns, second));
    }

    /** Gives each value a number that is no less than that of a lesser value. False if their kinds do not allow it. */
    private static boolean encode(ValueVector column, long[] codes, Meter meter) {
        Class<?> kind = null;
        for (int row = 0; row < codes.length; row++) {
            meter.work(1);
            Object value = column.layout() == Layout.OBJECTS ? column.get(row) : null;
            if (value != null) {
                kind = kind == null ? value.getClass() : kind;
                if (kind != value.getClass() || !(value instanceof String || value instanceof Instant)) {
                    return false;
                }
                codes[row] = value instanceof Instant time ? time.getEpochSecond() : codeOf((String) value);
            } else if (!column.isNull(row)) {
                codes[row] =
                        column.layout() == Layout.FLOATS ? codeOf(Vectors.asFloat(column, row)) : column.bits()[row];
            }
        }
        return true;
    }

    private static long codeOf(double number) {
        // The sum makes one value of both zeros.
        long bits = Double.doubleToLongBits(number + 0.0);
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }

    private static long codeOf(String text) {
        long code = 0;
        int character = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            character = character == LAST_CHARACTER
                    ? character
                    : i < text.length() ? Math.min(LAST_CHARACTER, text.charAt(i)) : 0;
            code = (code << Byte.SIZE) | character;
        }
        return code ^ Long.MIN_VALUE;
    }

    /** Appends at most {@code free} bits to each start, and returns how many would have told all codes apart. */
    private static int pack(ValueVector column, SortedValues.Key key, long[] codes, int free, long[] starts) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        int nullBits = 0;
        for (int row = 0; row < codes.length; row++) {
            if (column.isNull(row)) {
                nullBits = 1;
            } else {
                least = Math.min(least, codes[row]);
                most = Math.max(most, codes[row]);
            }
        }
        int needed = Long.SIZE - Long.numberOfLeadingZeros(most - least);
        int used = Math.min(needed, free - nullBits);
        long later = (long) nullBits << used;
        for (int row = 0; row < codes.length; row++) {
            long distance = (key.descending() ? most - codes[row] : codes[row] - least) >>> (needed - used);
            long part = column.isNull(row) ? (key.nullsFirst() ? 0 : later) : distance | (key.nullsFirst() ? later : 0);
            starts[row] = (starts[row] << (nullBits + used)) | part;
        }
        return nullBits + needed;
    }
}
