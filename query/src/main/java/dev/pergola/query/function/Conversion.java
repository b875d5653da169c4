package dev.pergola.query.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.query.format.CellText;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.Decimals;
import dev.pergola.storage.value.ValueKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types that {@code CAST} converts to. */
enum Conversion {
    BOOLEAN,
    INTEGER,
    FLOAT,
    DECIMAL,
    STRING,
    DATETIME,
    DATE,
    TIME,
    BYTES,
    JSON;

    private static final Pattern WHOLE = Pattern.compile("[+-]?[0-9]++");
    private static final Pattern REAL =
            Pattern.compile("[+-]?(?:(?:[0-9]++\\.?+[0-9]*+|\\.[0-9]++)(?:[eE][+-]?[0-9]++)?|NaN|Infinity)");

    static String text(Object value, Arguments in) {
        return ValueKind.of(value).isScalar() ? CellText.of(value) : JsonFunctions.write(value, in);
    }

    @Nullable
    Object convert(Arguments in) {
        Object value = in.get(0);
        if (this == JSON && value instanceof String text) {
            return JsonFunctions.parse(text, in);
        }
        Object converted = this == STRING && !(value instanceof Blob) ? text(value, in) : ofScalar(value);
        if (converted == null) {
            throw in.mismatch("CAST needs a value that it can read as " + this, value);
        }
        return converted;
    }

    /** The conversions that neither read nor write JSON. Null if there is none for the value. */
    @Nullable
    Object ofScalar(Object value) {
        return switch (this) {
            case BOOLEAN -> toBoolean(value);
            case INTEGER -> toInteger(value);
            case FLOAT -> toFloat(value);
            case DECIMAL -> toDecimal(value);
            case STRING -> value instanceof Blob blob ? decode(blob) : null;
            case DATETIME -> toDateTime(value);
            case DATE -> {
                Instant instant = toDateTime(value);
                yield instant == null ? null : DateTimes.dateOf(instant);
            }
            case TIME -> DateTimes.timeOfDay(value);
            case BYTES -> value instanceof String text ? encode(text) : only(Blob.class, value);
            case JSON -> ValueKind.of(value).isPartOfGraph() ? null : value;
        };
    }

    private static @Nullable BigDecimal toDecimal(Object value) {
        if (value instanceof String text) {
            return Decimals.parse(text.strip());
        }
        return value instanceof Number number && Double.isFinite(number.doubleValue())
                ? Decimals.bounded(Decimals.of(number))
                : null;
    }

    private static <T> @Nullable T only(Class<T> type, Object value) {
        return type.isInstance(value) ? type.cast(value) : null;
    }

    private static @Nullable Boolean toBoolean(Object value) {
        if (value instanceof String text) {
            return switch (text.length() > 64 ? "" : text.strip().toLowerCase(Locale.ROOT)) {
                case "true", "t", "yes", "y", "on", "1" -> true;
                case "false", "f", "no", "n", "off", "0" -> false;
                default -> null;
            };
        }
        return value instanceof Long whole ? Boolean.valueOf(whole != 0) : only(Boolean.class, value);
    }

    private static @Nullable Long toInteger(Object value) {
        if (value instanceof Double number) {
            double whole = NumberFunctions.toWhole(number, RoundingMode.HALF_UP);
            if (!(whole >= -0x1p63 && whole < 0x1p63)) {
                throw tooLarge("integer");
            }
            return (long) whole;
        } else if (value instanceof BigDecimal decimal) {
            BigInteger whole = decimal.setScale(0, RoundingMode.HALF_UP).toBigInteger();
            if (whole.bitLength() >= Long.SIZE) {
                throw tooLarge("integer");
            }
            return whole.longValue();
        } else if (value instanceof String text && WHOLE.matcher(text.strip()).matches()) {
            try {
                return Long.valueOf(text.strip());
            } catch (NumberFormatException e) {
                throw tooLarge("integer");
            }
        }
        return value instanceof Boolean truth ? Long.valueOf(truth ? 1 : 0) : only(Long.class, value);
    }

    private static @Nullable Double toFloat(Object value) {
        if (value instanceof String text && REAL.matcher(text.strip()).matches()) {
            double number = Double.parseDouble(text.strip());
            if (Double.isInfinite(number) && !text.contains("Infinity")) {
                throw tooLarge("float");
            }
            return number;
        }
        return value instanceof Number number ? Double.valueOf(number.doubleValue()) : null;
    }

    private static @Nullable Instant toDateTime(Object value) {
        if (value instanceof String text) {
            return DateTimes.parse(text.strip());
        }
        return DateTimes.isTime(value) ? DateTimes.instantOf(value) : null;
    }

    /** As in PostgreSQL, {@code \x} starts hexadecimal digits. */
    private static @Nullable Blob encode(String text) {
        try {
            return new Blob(
                    text.startsWith("\\x") ? HexFormat.of().parseHex(text, 2, text.length()) : text.getBytes(UTF_8));
        } catch (IllegalArgumentException notHexadecimal) {
            return null;
        }
    }

    private static @Nullable String decode(Blob blob) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(blob.bytes())).toString();
        } catch (CharacterCodingException e) {
            return null;
        }
    }

    private static ArithmeticException tooLarge(String kind) {
        return new ArithmeticException("it does not fit a 64-bit " + kind);
    }
}
