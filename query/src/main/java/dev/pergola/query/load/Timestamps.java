package dev.pergola.query.load;

import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import org.jspecify.annotations.Nullable;

/**
 * A short cut for the date-times that programs write, {@code 2024-01-31[T10:15:30[.123][Z|+01:00|+0100]]}. A {@code
 * DateTimeFormatter} takes longer over one of them than all the rest of an import takes over its row.
 */
final class Timestamps {
    private static final int DATE_END = 10;
    private static final int SECONDS_END = 19;
    private static final int MAX_OFFSET_HOURS = 17;
    private static final int INVALID = Integer.MIN_VALUE;

    private Timestamps() {}

    /** Null if the text has another form, which may still be a date-time. */
    static @Nullable Instant read(char[] text, int from, int until) {
        int length = until - from;
        if ((length != DATE_END && length < SECONDS_END) || text[from + 4] != '-' || text[from + 7] != '-') {
            return null;
        }
        int year = digits(text, from, 4, 9999);
        int month = digits(text, from + 5, 2, 12);
        int day = digits(text, from + 8, 2, 31);
        if (year < 0 || month < 1 || day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
            return null;
        }
        long midnight = LocalDate.of(year, month, day).toEpochDay() * 86_400;
        return length == DATE_END ? Instant.ofEpochSecond(midnight) : withTime(midnight, text, from + DATE_END, until);
    }

    private static @Nullable Instant withTime(long midnight, char[] text, int from, int until) {
        int hour = digits(text, from + 1, 2, 23);
        int minute = digits(text, from + 4, 2, 59);
        int second = digits(text, from + 7, 2, 59);
        if ((text[from] != 'T' && text[from] != ' ')
                || text[from + 3] != ':'
                || text[from + 6] != ':'
                || (hour | minute | second) < 0) {
            return null;
        }
        int at = from + SECONDS_END - DATE_END;
        long nanos = 0;
        if (at < until && text[at] == '.') {
            at++;
            for (int unit = 100_000_000; unit > 0 && at < until && digits(text, at, 1, 9) >= 0; unit /= 10) {
                nanos += (long) unit * (text[at++] - '0');
            }
        }
        int offset = offsetSeconds(text, at, until);
        return offset == INVALID
                ? null
                : Instant.ofEpochSecond(midnight + hour * 3600L + minute * 60L + second - offset, nanos);
    }

    private static int offsetSeconds(char[] text, int from, int until) {
        int length = until - from;
        if (length == 0 || (length == 1 && text[from] == 'Z')) {
            return 0;
        } else if ((length != 5 && (length != 6 || text[from + 3] != ':'))
                || (text[from] != '+' && text[from] != '-')) {
            return INVALID;
        }
        int hours = digits(text, from + 1, 2, MAX_OFFSET_HOURS);
        int minutes = digits(text, until - 2, 2, 59);
        return (hours | minutes) < 0 ? INVALID : (text[from] == '-' ? -60 : 60) * (60 * hours + minutes);
    }

    private static int digits(char[] text, int from, int count, int max) {
        int value = 0;
        for (int i = from; i < from + count; i++) {
            if (text[i] < '0' || text[i] > '9') {
                return INVALID;
            }
            value = 10 * value + (text[i] - '0');
        }
        return value <= max ? value : INVALID;
    }
}
