package dev.pergola.query.load;

import dev.pergola.storage.value.DateTimes;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a cell as a date-time, by spelling it as ISO 8601. A year has four digits, and months' names are English. */
final class DateText {
    private static final int MIN_LENGTH = "1/1/2000".length();
    private static final int MAX_LENGTH = 96;
    private static final String WEEKDAY = "(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? )?";
    private static final String TIME = "(?:T|,? (?:at )?)(?<hour>\\d\\d?)(?<rest>:\\d\\d(?::\\d\\d(?:[.,]\\d++)?+)?+)"
            + "(?:\\h?(?<half>[AP]M)\\b)?+(?: ?(?<zone>[a-z+-].*?))?";
    private static final Pattern YEAR_FIRST = date("(?<year>\\d{4})([-/.])(?<month>\\d\\d?)\\2(?<day>\\d\\d?)");
    private static final Pattern YEAR_LAST = date("(?<day>\\d\\d?)([-/.])(?<month>\\d\\d?)\\2(?<year>\\d{4})");
    private static final List<Pattern> FORMS = List.of(
            YEAR_LAST,
            YEAR_FIRST,
            date("(?<year>\\d{4})[年년] ?(?<month>\\d\\d?)[月월] ?(?<day>\\d\\d?)[日일]"),
            date("(?<day>\\d\\d?)\\.?[ -](?<month>[a-z]{3,9})\\.?,?[ -](?<year>\\d{4})"),
            date("(?<month>[a-z]{3,9})\\.? (?<day>\\d\\d?),? (?<year>\\d{4})"),
            // As the date command and java.util.Date print it.
            Pattern.compile(
                    WEEKDAY + "(?<month>[a-z]{3})  ?(?<day>\\d\\d?)" + TIME + " (?<year>\\d{4})",
                    Pattern.CASE_INSENSITIVE));

    private static final Pattern SHORT_YEAR =
            date("(?:\\d\\d?/\\d\\d?/|\\d\\d\\.\\d\\d\\.|\\d\\d?[ -][a-z]{3}[ -])(?<year>\\d\\d)");

    /** Spreadsheets put 29 in this century and 30 in the last. */
    private static final int FIRST_SHORT_YEAR_OF_LAST_CENTURY = 30;

    private DateText() {}

    /** Null if the text is no date-time, or needs an order and has none. Points between numbers mean day first. */
    static @Nullable Instant read(String text, @Nullable DateOrder order, Map<String, ZoneId> zones) {
        if (text.length() < MIN_LENGTH || text.length() > MAX_LENGTH) {
            return null;
        }
        boolean mayBeIso = text.length() >= 10
                && ("+-".indexOf(text.charAt(0)) >= 0 || (text.charAt(4) == '-' && text.charAt(7) == '-'));
        Instant iso = mayBeIso ? DateTimes.parse(text) : null;
        Matcher parts = iso == null ? partsOf(text) : null;
        if (parts == null) {
            return iso;
        }
        boolean yearLast = parts.pattern().equals(YEAR_LAST);
        if (yearLast && order == null && !parts.group(2).equals(".")) {
            return null;
        }
        Instant asUtc = yearLast && order == DateOrder.MDY
                ? assemble(parts, parts.group("day"), parts.group("month"))
                : assemble(parts, monthNumber(parts.group("month")), parts.group("day"));
        return asUtc == null || parts.group("zone") == null
                ? asUtc
                : inZone(asUtc, ZoneText.read(parts.group("zone"), zones));
    }

    /** The abbreviation that keeps the text from being a date-time, if one does. */
    static @Nullable String unknownZone(String text, Map<String, ZoneId> zones) {
        Matcher parts = text.length() > MAX_LENGTH ? null : partsOf(withCentury(text));
        String zone = parts == null ? null : parts.group("zone");
        return zone != null && zone.matches(ZoneText.ABBREVIATION) && ZoneText.read(zone, zones) == null ? zone : null;
    }

    /** Whether the text has the form of a date-time, which may still be none, as the 30th of February is not. */
    static boolean hasForm(String text) {
        Matcher parts = text.length() > MAX_LENGTH ? null : partsOf(text);
        return parts != null
                && (parts.group("hour") != null
                        || !monthNumber(parts.group("month")).equals("0"));
    }

    /** Whether the text looks like a date whose century was left out. */
    static boolean hasShortYear(String text) {
        return text.length() <= MAX_LENGTH && SHORT_YEAR.matcher(text).matches();
    }

    /** The text with a year of two digits written out as a spreadsheet would read it. */
    static String withCentury(String text) {
        Matcher parts = SHORT_YEAR.matcher(text);
        if (text.length() > MAX_LENGTH || !parts.matches()) {
            return text;
        }
        String century = Integer.parseInt(parts.group("year")) < FIRST_SHORT_YEAR_OF_LAST_CENTURY ? "20" : "19";
        return text.substring(0, parts.start("year")) + century + text.substring(parts.start("year"));
    }

    private static Pattern date(String pattern) {
        return Pattern.compile(WEEKDAY + "(?:" + pattern + ")(?:" + TIME + ")?", Pattern.CASE_INSENSITIVE);
    }

    private static @Nullable Matcher partsOf(String text) {
        Matcher parts = YEAR_LAST.matcher(text);
        for (Pattern form : FORMS) {
            if (parts.usePattern(form).matches()) {
                return parts;
            }
        }
        return null;
    }

    private static @Nullable Instant assemble(Matcher parts, String month, String day) {
        String date = parts.group("year") + "-" + padded(month) + "-" + padded(day);
        if (parts.group("hour") == null) {
            return DateTimes.parse(date);
        }
        int hour = Integer.parseInt(parts.group("hour"));
        if (parts.group("half") != null) {
            if (hour < 1 || hour > 12) {
                return null;
            }
            hour = hour % 12 + (parts.group("half").equalsIgnoreCase("PM") ? 12 : 0);
        }
        return DateTimes.parse(date + "T" + padded(Integer.toString(hour))
                + parts.group("rest").replace(',', '.'));
    }

    /** Null also for a time that the zone's clocks skipped, or showed twice. */
    private static @Nullable Instant inZone(Instant asUtc, @Nullable ZoneId zone) {
        LocalDateTime local = LocalDateTime.ofInstant(asUtc, ZoneOffset.UTC);
        List<ZoneOffset> offsets = zone == null ? List.of() : zone.getRules().getValidOffsets(local);
        return offsets.size() == 1 ? local.toInstant(offsets.get(0)) : null;
    }

    /** A number as it is; 0, which no date has, for a word that is no month. */
    private static String monthNumber(String name) {
        if (name.charAt(0) <= '9') {
            return name;
        }
        for (Month month : Month.values()) {
            if (month.name().startsWith(name.toUpperCase(Locale.ROOT))) {
                return Integer.toString(month.getValue());
            }
        }
        return "0";
    }

    private static String padded(String number) {
        return number.length() == 1 ? "0" + number : number;
    }
}
