package dev.pergola.query.load;

import dev.pergola.query.format.CellText;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.load.table.CellReader;
import dev.pergola.query.load.table.DateSerials;
import dev.pergola.query.load.table.Row;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.Decimals;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.Values;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One way to turn cells into values. */
sealed interface CellType extends CellReader {
    ValueKind kind();

    /** The value of a cell that the format has typed, or null if it has none of this type. */
    default @Nullable Object convert(Object value) {
        return value instanceof String text ? read(text) : ValueKind.of(value) == kind() ? value : null;
    }

    default @Nullable Object read(String text) {
        return read(text.toCharArray(), 0, text.length());
    }

    default @Nullable Object read(Row row, int cell) {
        Object value = row.value(cell);
        return value == null ? row.read(cell, this) : convert(value);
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
        public Object convert(Object value) {
            return CellText.of(value);
        }

        @Override
        public Object quotedEmpty() {
            return "";
        }
    }

    /** Values that keep the types which their format gave them. */
    record Typed(ValueKind kind, String describe) implements CellType {
        @Override
        public Object read(char[] chars, int from, int until) {
            return new String(chars, from, until - from);
        }

        @Override
        public Object convert(Object value) {
            return value;
        }

        @Override
        public Object quotedEmpty() {
            return "";
        }
    }

    /** A declared column may also say 1 and 0, yes and no, or what spreadsheets write in other languages. */
    record Booleans(boolean declared) implements CellType {
        @Override
        public ValueKind kind() {
            return ValueKind.BOOLEAN;
        }

        @Override
        public @Nullable Object read(char[] chars, int from, int until) {
            if (until - from > (declared ? "verdadeiro" : "false").length()) {
                return null;
            }
            return switch (new String(chars, from, until - from).toLowerCase(Locale.ROOT)) {
                case "true" -> true;
                case "false" -> false;
                case "1", "yes", "wahr", "vrai", "vero", "verdadero", "verdadeiro", "waar" ->
                    declared ? Boolean.TRUE : null;
                case "0", "no", "falsch", "faux", "falso", "onwaar" -> declared ? Boolean.FALSE : null;
                default -> null;
            };
        }

        @Override
        public @Nullable Object convert(Object value) {
            return CellType.super.convert(declared && value instanceof Long ? value.toString() : value);
        }
    }

    /** Integers, floats or decimals; the kind {@code NULL} gives each number as it is written. */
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
            return kind == ValueKind.DECIMAL
                    ? NumberText.readDecimal(chars, from, until, mark)
                    : fit(NumberText.read(chars, from, until, mark, declared));
        }

        @Override
        public @Nullable Object convert(Object value) {
            if (value instanceof Long || value instanceof Double) {
                return kind == ValueKind.DECIMAL ? Decimals.parse(CellText.of(value)) : fit((Number) value);
            }
            return CellType.super.convert(value);
        }

        private @Nullable Object fit(@Nullable Number number) {
            if (kind == ValueKind.FLOAT && number instanceof Long whole) {
                return whole.doubleValue();
            } else if (kind == ValueKind.INTEGER && number instanceof Double real) {
                return real == Math.rint(real) && Math.abs(real) < EXACT_INTEGERS ? real.longValue() : null;
            }
            return number;
        }
    }

    /** Integers that name something, and so have no groups or fractions. What a format calls text is one only if declared. */
    record Ids(boolean declared) implements CellType {
        @Override
        public ValueKind kind() {
            return ValueKind.INTEGER;
        }

        @Override
        public @Nullable Object read(char[] chars, int from, int until) {
            return NumberText.readId(chars, from, until, declared);
        }

        @Override
        public @Nullable Object convert(Object value) {
            if (value instanceof String text) {
                return declared ? read(text) : null;
            }
            return value instanceof Long ? value : new Numbers(kind(), DecimalMark.POINT, false).convert(value);
        }
    }

    /** A declared column may also have years of two digits, and a spreadsheet's serial numbers of five, which no year has. */
    record Dates(@Nullable DateOrder order, Map<String, ZoneId> zones, boolean declared) implements CellType {
        private static final int FIRST_SERIAL = 10_000;

        /** Null unless the text would be a date-time if its zone were known. */
        @Nullable
        String zoneAdvice(String text) {
            String zone = DateText.unknownZone(text, zones);
            return zone == null
                    ? null
                    : "--zone " + zone + "=OFFSET, since " + zone + " is no zone with one known meaning";
        }

        @Override
        public ValueKind kind() {
            return ValueKind.DATETIME;
        }

        @Override
        public @Nullable Object read(char[] chars, int from, int until) {
            Instant usual = Timestamps.read(chars, from, until);
            if (usual != null) {
                return usual;
            }
            String text = new String(chars, from, until - from);

            Instant spelled = text.startsWith("+") || text.startsWith("-")
                    ? DateTimes.parse(text)
                    : DateText.read(declared ? DateText.withCentury(text) : text, order, zones);
            if (spelled != null || !declared) {
                return spelled;
            }
            return text.matches("\\d{5}([.,]\\d{1,17})?") ? convert(Double.valueOf(text.replace(',', '.'))) : null;
        }

        @Override
        public @Nullable Object convert(Object value) {
            if (declared && value instanceof Number number) {
                double serial = number.doubleValue();
                return serial >= FIRST_SERIAL && serial < 10 * FIRST_SERIAL ? DateSerials.instant(serial, false) : null;
            }
            return CellType.super.convert(value instanceof LocalDate ? value.toString() : value);
        }
    }

    /** In base64. */
    record Blobs() implements CellType {
        @Override
        public ValueKind kind() {
            return ValueKind.BLOB;
        }

        @Override
        public @Nullable Object read(char[] chars, int from, int until) {
            try {
                return new Blob(Base64.getDecoder().decode(new String(chars, from, until - from)));
            } catch (IllegalArgumentException notBase64) {
                return null;
            }
        }

        @Override
        public Object quotedEmpty() {
            return new Blob(new byte[0]);
        }
    }

    /** Any value, written as JSON. */
    record Json(JsonValueReader reader) implements CellType {
        @Override
        public ValueKind kind() {
            return ValueKind.MAP;
        }

        @Override
        public @Nullable Object read(char[] chars, int from, int until) {
            try {
                return reader.read(new String(chars, from, until - from).getBytes(StandardCharsets.UTF_8), "The cell");
            } catch (CodedException notJson) {
                return null;
            }
        }

        @Override
        public Object convert(Object value) {
            return value;
        }

        @Override
        public String describe() {
            return "JSON";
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
            return items(Stream.of(new String(chars, from, until - from).split(";", -1))
                    .map(String::strip)
                    .toList());
        }

        @Override
        public @Nullable Object convert(Object value) {
            return value instanceof String text
                    ? read(text)
                    : items(value instanceof List<?> list ? list : List.of(value));
        }

        @Override
        public Object quotedEmpty() {
            return List.of();
        }

        @Override
        public String describe() {
            return "list of " + item.describe();
        }

        private @Nullable Object items(List<?> given) {
            List<Object> items = new ArrayList<>();
            for (Object each : given) {
                Object value = each == null ? null : item.convert(each);
                if (value == null) {
                    return null;
                }
                items.add(value);
            }
            return Collections.unmodifiableList(items);
        }
    }
}
