package dev.pergola.query.function;

import static dev.pergola.query.function.ScalarFunction.define;

import dev.pergola.query.format.CellText;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.Literals;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The functions on date-times. The calendar is that of UTC, unless a call names a zone. */
final class DateTimeFunctions {
    static final List<ScalarFunction> ALL = List.of(
            define(
                    "current_timestamp/now()",
                    "When the statement started. `current_timestamp` needs no parentheses.",
                    "now() = current_timestamp",
                    "true",
                    null),
            define("current_date()", "That day. It needs no parentheses.", "current_date = date(now())", "true", null),
            define(
                    "current_time()",
                    "That time of day, in UTC. It needs no parentheses.",
                    "current_time = CAST(now() AS TIME)",
                    "true",
                    null),
            define(
                    "zoned_datetime/datetime(datetime): datetime",
                    "A text as a date-time.",
                    "datetime('2024-05-17 11:30+02')",
                    "DATETIME '2024-05-17T09:30:00Z'",
                    in -> in.dateTime(0)),
            define(
                    "date(datetime): date",
                    "Its day.",
                    "date('2024-05-17T09:30')",
                    "DATE '2024-05-17'",
                    in -> DateTimes.dateOf(in.dateTime(0))),
            define(
                    "make_date(year: integer, month: integer, day: integer): date",
                    "That day.",
                    "make_date(2024, 2, 29)",
                    "DATE '2024-02-29'",
                    DateTimeFunctions::day),
            define(
                    "make_timestamp(year: integer, month: integer, day: integer, hour: integer, minute: integer,"
                            + " second: number, zone: text?): datetime",
                    "That moment.",
                    "make_timestamp(2024, 5, 17, 11, 30, 0.5, 'Europe/Paris')",
                    "DATETIME '2024-05-17T09:30:00.5Z'",
                    DateTimeFunctions::make),
            define(
                    "to_timestamp(seconds: number): datetime",
                    "So many seconds after the start of 1970.",
                    "to_timestamp(86400.5)",
                    "DATETIME '1970-01-02T00:00:00.5Z'",
                    in -> Instant.EPOCH.plus(seconds(in, 0))),
            define(
                    "date_part/extract(field: text, datetime/time, zone: text?)",
                    "An integer: `year`, `quarter`, `month`, `week` and `isoyear` (ISO), `day`, `doy`, `dow` (Sunday is"
                            + " 0), `isodow` (Sunday is 7), `hour`, `minute`, `second`; `millisecond`, `microsecond` or"
                            + " `nanosecond` within the second; or `epoch`, a float. Also `extract(year FROM t)`.",
                    "date_part('hour', '2024-05-17T09:30Z', 'Asia/Tokyo')",
                    "18",
                    in -> part(in.text(0), in, 1)),
            field("year", "2024"),
            field("month", "5"),
            field("day", "17"),
            field("hour", "9"),
            field("minute", "30"),
            field("second", "15"),
            define(
                    "date_trunc(unit: text, datetime, zone: text?): datetime",
                    "The start of its unit. A week starts on Monday.",
                    "date_trunc('quarter', '2024-05-17')",
                    "DATETIME '2024-04-01'",
                    DateTimeFunctions::truncate),
            define(
                    "date_add(unit: text, count: integer, datetime, zone: text?): datetime",
                    "So many units later, or earlier. A day that the month lacks becomes its last.",
                    "date_add('month', 1, '2024-01-31')",
                    "DATETIME '2024-02-29'",
                    DateTimeFunctions::add),
            define(
                    "date_diff(unit: text, from: datetime, until: datetime, zone: text?): integer",
                    "The number of whole units between the two.",
                    "date_diff('year', '1990-05-18', '2024-05-17')",
                    "33",
                    in -> unit(in).between(local(in, 1, 3), local(in, 2, 3))),
            define(
                    "to_char(datetime, format: text, zone: text?): text",
                    "As text, with `YYYY`, `MM`, `DD`, `HH24`, `HH12`, `AM`, `MI`, `SS`, `MS`, `Month`, `Mon`, `Day` and"
                            + " `Dy` replaced, except within double quotes.",
                    "to_char('2024-05-17T09:30Z', 'Dy DD Mon YYYY \"at\" HH24:MI')",
                    "'Fri 17 May 2024 at 09:30'",
                    DateTimeFunctions::format));

    private static final Map<String, TemporalField> FIELDS = Map.ofEntries(
            Map.entry("year", ChronoField.YEAR),
            Map.entry("isoyear", IsoFields.WEEK_BASED_YEAR),
            Map.entry("quarter", IsoFields.QUARTER_OF_YEAR),
            Map.entry("month", ChronoField.MONTH_OF_YEAR),
            Map.entry("week", IsoFields.WEEK_OF_WEEK_BASED_YEAR),
            Map.entry("day", ChronoField.DAY_OF_MONTH),
            Map.entry("doy", ChronoField.DAY_OF_YEAR),
            Map.entry("isodow", ChronoField.DAY_OF_WEEK),
            Map.entry("hour", ChronoField.HOUR_OF_DAY),
            Map.entry("minute", ChronoField.MINUTE_OF_HOUR),
            Map.entry("second", ChronoField.SECOND_OF_MINUTE),
            Map.entry("millisecond", ChronoField.MILLI_OF_SECOND),
            Map.entry("microsecond", ChronoField.MICRO_OF_SECOND),
            Map.entry("nanosecond", ChronoField.NANO_OF_SECOND));

    private static final Map<String, TemporalUnit> UNITS = Map.ofEntries(
            Map.entry("year", ChronoUnit.YEARS),
            Map.entry("quarter", IsoFields.QUARTER_YEARS),
            Map.entry("month", ChronoUnit.MONTHS),
            Map.entry("week", ChronoUnit.WEEKS),
            Map.entry("day", ChronoUnit.DAYS),
            Map.entry("hour", ChronoUnit.HOURS),
            Map.entry("minute", ChronoUnit.MINUTES),
            Map.entry("second", ChronoUnit.SECONDS),
            Map.entry("millisecond", ChronoUnit.MILLIS),
            Map.entry("microsecond", ChronoUnit.MICROS),
            Map.entry("nanosecond", ChronoUnit.NANOS));

    /** A code comes before any that it starts with. */
    private static final List<Map.Entry<String, DateTimeFormatter>> CODES = List.of(
            code("YYYY", "uuuu"),
            code("Month", "MMMM"),
            code("Mon", "MMM"),
            code("MM", "MM"),
            code("DD", "dd"),
            code("Day", "EEEE"),
            code("Dy", "EEE"),
            code("HH24", "HH"),
            code("HH12", "hh"),
            code("AM", "a"),
            code("MI", "mm"),
            code("SS", "ss"),
            code("MS", "SSS"));

    private DateTimeFunctions() {}

    private static ScalarFunction field(String name, String answer) {
        return define(
                name + (Set.of("hour", "minute", "second").contains(name) ? "(datetime/time" : "(datetime")
                        + ", zone: text?): integer",
                "Its " + name + ".",
                name + "('2024-05-17T09:30:15Z')",
                answer,
                in -> part(name, in, 0));
    }

    private static Map.Entry<String, DateTimeFormatter> code(String code, String pattern) {
        return Map.entry(code, DateTimeFormatter.ofPattern(pattern, Locale.US));
    }

    private static ZonedDateTime local(Arguments in, int index, int zoneAt) {
        return in.dateTime(index).atZone(zone(in, zoneAt));
    }

    private static ZoneId zone(Arguments in, int index) {
        try {
            return index < in.count() ? ZoneId.of(in.text(index)) : ZoneOffset.UTC;
        } catch (DateTimeException e) {
            throw in.invalid("There is no time zone " + Literals.show(in.text(index))
                    + ". Name one such as 'Europe/Paris' or '+02:00'.");
        }
    }

    private static LocalDate day(Arguments in) {
        return LocalDate.of(
                Math.toIntExact(in.integer(0)), Math.toIntExact(in.integer(1)), Math.toIntExact(in.integer(2)));
    }

    private static Instant make(Arguments in) {
        if (!(in.number(5) >= 0 && in.number(5) < 60)) {
            throw new DateTimeException("a minute has the seconds from 0 up to 60");
        }
        return day(in).atTime(Math.toIntExact(in.integer(3)), Math.toIntExact(in.integer(4)))
                .plus(seconds(in, 5))
                .atZone(zone(in, 6))
                .toInstant();
    }

    private static Duration seconds(Arguments in, int index) {
        if (!(Math.abs(in.number(index)) < 1e16)) {
            throw new DateTimeException("no calendar goes that far");
        }
        BigDecimal seconds = new BigDecimal(CellText.of(in.get(index)));
        return Duration.ofSeconds(
                seconds.longValue(),
                seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
    }

    private static Object part(String field, Arguments in, int index) {
        if (!(in.get(index) instanceof LocalTime time)) {
            return part(field, local(in, index, index + 1), in);
        }
        if (!field.equalsIgnoreCase("epoch")
                && (field.equalsIgnoreCase("dow")
                        || !time.isSupported(FIELDS.get(known(field, FIELDS, "fields are epoch,", in))))) {
            throw in.invalid("A time of day has no " + field + ". Ask for its hour, minute or second.");
        }
        return part(field, time.atDate(LocalDate.EPOCH).atZone(ZoneOffset.UTC), in);
    }

    private static Object part(String field, ZonedDateTime time, Arguments in) {
        return switch (field.toLowerCase(Locale.ROOT)) {
            case "epoch" -> epoch(time.toEpochSecond(), time.getNano());
            case "dow" -> time.getLong(ChronoField.DAY_OF_WEEK) % 7;
            default -> time.getLong(FIELDS.get(known(field, FIELDS, "fields are dow, epoch,", in)));
        };
    }

    /** A sum rounds twice, which shows in small values. Their nanoseconds fit a float exactly, and are rounded once. */
    private static double epoch(long seconds, int nanos) {
        return Math.abs(seconds) < 9_000_000
                ? (double) (seconds * 1_000_000_000L + nanos) / 1e9
                : (double) seconds + nanos / 1e9;
    }

    private static TemporalUnit unit(Arguments in) {
        return Objects.requireNonNull(UNITS.get(known(in.text(0), UNITS, "units are", in)));
    }

    /** The key that a word stands for, in any case and perhaps in the plural. */
    private static String known(String word, Map<String, ?> table, String listing, Arguments in) {
        String key = (word.endsWith("s") || word.endsWith("S") ? word.substring(0, word.length() - 1) : word)
                .toLowerCase(Locale.ROOT);
        if (!table.containsKey(key)) {
            throw in.invalid(Literals.show(word) + " is not known here. The " + listing + " "
                    + String.join(", ", new TreeSet<>(table.keySet())) + ".");
        }
        return key;
    }

    private static Instant truncate(Arguments in) {
        ZonedDateTime time = local(in, 1, 2);
        LocalDate day = time.toLocalDate();
        LocalDate first =
                switch (known(in.text(0), UNITS, "units are", in)) {
                    case "year" -> day.withDayOfYear(1);
                    case "quarter" -> day.with(IsoFields.DAY_OF_QUARTER, 1);
                    case "month" -> day.withDayOfMonth(1);
                    case "week" -> day.with(DayOfWeek.MONDAY);
                    case "day" -> day;
                    default -> null;
                };
        return (first == null ? time.truncatedTo(unit(in)) : first.atStartOfDay(time.getZone())).toInstant();
    }

    private static Instant add(Arguments in) {
        ZonedDateTime time = local(in, 2, 3);
        TemporalUnit unit = unit(in);
        // Java adds quarters as years and then months, and the first step can lose February 29.
        return unit.equals(IsoFields.QUARTER_YEARS)
                ? time.plusMonths(Math.multiplyExact(in.integer(1), 3L)).toInstant()
                : time.plus(in.integer(1), unit).toInstant();
    }

    private static String format(Arguments in) {
        ZonedDateTime time = local(in, 0, 2);
        String format = in.text(1);
        StringBuilder text = new StringBuilder();
        boolean quoted = false;
        int at = 0;
        while (at < format.length()) {
            Map.Entry<String, DateTimeFormatter> code = quoted ? null : codeAt(format, at);
            if (code != null) {
                String value = code.getValue().format(time);
                in.append(text, value, 0, value.length());
            } else if (format.charAt(at) == '"') {
                quoted = !quoted;
            } else {
                in.append(text, format, at, at + 1);
            }
            at += code == null ? 1 : code.getKey().length();
        }
        return text.toString();
    }

    private static Map.@Nullable Entry<String, DateTimeFormatter> codeAt(String format, int at) {
        return CODES.stream()
                .filter(code -> format.startsWith(code.getKey(), at))
                .findFirst()
                .orElse(null);
    }
}
