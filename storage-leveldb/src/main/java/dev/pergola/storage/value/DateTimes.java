package dev.pergola.storage.value;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads text as a date or a date-time, and turns each into the other. */
public final class DateTimes {
    private static final long SECONDS_PER_DAY = 86_400;
    private static final int DATE_LENGTH = "2000-01-01".length();
    private static final DateTimeFormatter FORMAT = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalStart()
            .parseLenient()
            .appendOffset("+HH", "Z")
            .parseStrict()
            .optionalEnd()
            .optionalEnd()
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ROOT)
            .withChronology(IsoChronology.INSTANCE)
            .withResolverStyle(ResolverStyle.STRICT);

    private static final DateTimeFormatter TIME_OF_DAY = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.HOUR_OF_DAY, 1, 2, SignStyle.NOT_NEGATIVE)
            .appendPattern(":mm[:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private DateTimes() {}

    /**
     * An ISO 8601 date, with or without a time after {@code T} or a space, and with or without an offset; null for any
     * other text. What is left out is midnight and UTC, whatever the machine's zone.
     */
    public static @Nullable Instant parse(String text) {
        if (text.length() < DATE_LENGTH || !mayStartWithDate(text)) {
            return null;
        }
        try {
            // The first and the last year that an instant has are beyond what any other type holds.
            return text.startsWith("1000000000-", 1)
                    ? Instant.parse(text)
                    : FORMAT.parse(text.replace(' ', 'T'), OffsetDateTime::from).toInstant();
        } catch (DateTimeException notADateTime) {
            return null;
        }
    }

    /** Spares nearly all other text, such as a UUID or a number, the cost of an exception. */
    private static boolean mayStartWithDate(String text) {
        int month = text.charAt(0) > '9' ? 0 : text.indexOf('-', 1) + 1;
        return month > 0 && text.startsWith("-", month + 2);
    }

    /** A date-time as it is, or the start of a date in UTC. */
    public static Instant instantOf(Object time) {
        return time instanceof LocalDate date
                ? Instant.ofEpochSecond(date.toEpochDay() * SECONDS_PER_DAY)
                : (Instant) time;
    }

    /** The day in UTC. */
    public static LocalDate dateOf(Instant time) {
        return LocalDate.ofEpochDay(Math.floorDiv(time.getEpochSecond(), SECONDS_PER_DAY));
    }

    /** A time itself, that of a date-time in UTC, or the one that a text such as {@code 9:30:15.5} spells; else null. */
    public static @Nullable LocalTime timeOfDay(@Nullable Object value) {
        if (value instanceof String text) {
            try {
                return LocalTime.parse(text.strip(), TIME_OF_DAY);
            } catch (DateTimeException notATime) {
                return null;
            }
        } else if (value instanceof Instant moment) {
            return LocalTime.ofSecondOfDay(Math.floorMod(moment.getEpochSecond(), SECONDS_PER_DAY))
                    .withNano(moment.getNano());
        }
        return value instanceof LocalTime time ? time : null;
    }

    /** Always with its seconds, unlike {@link LocalTime#toString}. */
    public static String textOf(LocalTime time) {
        return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }

    /** Whether the value is a date or a date-time. */
    public static boolean isTime(@Nullable Object value) {
        return value instanceof Instant || value instanceof LocalDate;
    }
}
