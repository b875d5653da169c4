package dev.pergola.query.load;

import dev.pergola.query.load.table.Row;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One way to turn cells into values. */
sealed interface CellType {
    ValueKind kind();

    /** The value of a cell that is not empty, or null if it has none of this type. */
    @Nullable
    Object read(char[] chars, int from, int until);

    default @Nullable Object read(Row row, int cell) {
        return read(row.chars(), row.from(cell), row.until(cell));
    }

    /** The value of a cell that is just two quotes; null is no property. */
    default @Nullable Object quotedEmpty() {
        return null;
    }

    default String describe() {
        return kind().text();
    }

    record Text() implements CellType {
        @Override
        public ValueKind kind() {
            return ValueKind.TEXT;
        }

        @Override
        public Object read(char[] chars, int from, int until) {
            return new String(chars, from, until - from);
        }

        @Override
        public Object quotedEmpty() {
            return "";
        }
    }

    /** A declared column may also say 1 and 0, or yes and no. */
    record Booleans(boolean declared) implements CellType {
        @Override
        public ValueKind kind() {
            return ValueKind.BOOLEAN;
        }

        @Override
        public @Nullable Object read(char[] chars, int from, int until) {
            if (until - from > "false".length()) {
                return null;
            }
            return switch (new String(chars, from, until - from).toLowerCase(Locale.ROOT)) {
                case "true" -> true;
                case "false" -> false;
                case "1", "yes" -> declared ? Boolean.TRUE : null;
                case "0", "no" -> declared ? Boolean.FALSE : null;
                default -> null;
            };
        }
    }

    /** Integers or floats; the kind {@code NULL} gives each number as it is written. */
    record Numbers(ValueKind kind, DecimalMark mark, boolean declared) implements CellType {
        private static final double EXACT_INTEGERS = 0x1p53;

        Numbers as(ValueKind newKind) {
            return new Numbers(newKind, mark, declared);
        }

        static boolean fitsFloat(long whole) {
            return Values.compareExactly(whole, (double) whole) == 0;
        }

        @Override
        public @Nullable Object read(char[] chars, int from, int until) {
            Number number = NumberText.read(chars, from, until, mark, declared);
            if (kind == ValueKind.FLOAT && number instanceof Long whole) {
                return whole.doubleValue();
            } else if (kind == ValueKind.INTEGER && number instanceof Double real) {
                return real == Math.rint(real) && Math.abs(real) < EXACT_INTEGERS ? real.longValue() : null;
            }
            return number;
        }
    }

    /** Integers that name something, and so have no groups or fractions. */
    record Ids(boolean declared) implements CellType {
        @Override
        public ValueKind kind() {
            return ValueKind.INTEGER;
        }

        @Override
        public @Nullable Object read(char[] chars, int from, int until) {
            return NumberText.readId(chars, from, until, declared);
        }
    }

    record Dates(@Nullable DateOrder order) implements CellType {
        @Override
        public ValueKind kind() {
            return ValueKind.DATETIME;
        }

        @Override
        public @Nullable Object read(char[] chars, int from, int until) {
            Instant usual = Timestamps.read(chars, from, until);
            return usual != null ? usual : DateText.read(new String(chars, from, until - from), order);
        }
    }

    /** Items between semicolons. */
    record Lists(CellType item) implements CellType {
        @Override
        public ValueKind kind() {
            return ValueKind.LIST;
        }

        @Override
        public @Nullable Object read(char[] chars, int from, int until) {
            List<Object> items = new ArrayList<>();
            for (String text : new String(chars, from, until - from).split(";", -1)) {
                char[] stripped = text.strip().toCharArray();
                Object value = item.read(stripped, 0, stripped.length);
                if (value == null) {
                    return null;
                }
                items.add(value);
            }
            return Collections.unmodifiableList(items);
        }

        @Override
        public Object quotedEmpty() {
            return List.of();
        }

        @Override
        public String describe() {
            return "list of " + item.describe();
        }
    }
}
