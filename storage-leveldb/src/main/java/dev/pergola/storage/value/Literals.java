package dev.pergola.storage.value;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** Writes values for messages. */
public final class Literals {
    private static final int MAX_CODE_POINTS = 80;

    private Literals() {}

    /** The value much as a query would spell it, with an ellipsis where a long one is shortened. */
    public static String show(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        } else if (value instanceof String text) {
            return "'" + shorten(text).replace("'", "''") + "'";
        } else if (value instanceof Instant) {
            return "DATETIME '" + value + "'";
        } else if (value instanceof LocalDate) {
            return "DATE '" + value + "'";
        } else if (value instanceof LocalTime time) {
            return "TIME '" + DateTimes.textOf(time) + "'";
        } else if (value instanceof BigDecimal decimal) {
            return shorten(decimal.toPlainString());
        }
        return shorten(value.toString());
    }

    private static String shorten(String text) {
        return text.codePointCount(0, text.length()) <= MAX_CODE_POINTS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_CODE_POINTS)) + "…";
    }
}
