package dev.pergola.query.load;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what follows a time of day: an offset, a region such as {@code Europe/Berlin}, or an abbreviation. */
final class ZoneText {
    static final String ABBREVIATION = "[A-Za-z]{1,5}";

    /** A name after an offset, as Java, Go and JavaScript write one, adds nothing to it. */
    private static final Pattern OFFSET = Pattern.compile("(?i)(?:Z|(?:UTC?|GMT)? ?(?<sign>[+-])(?<hours>\\d\\d?)"
            + "(?::?(?<minutes>\\d\\d))?)(?:\\[[\\w/+-]++]| [a-z]{2,5}| \\([^()]++\\))?");

    /** Those with one meaning in common use. BST, CST, IST and their like have several. */
    private static final Map<String, ZoneId> KNOWN = byName(Map.ofEntries(
            Map.entry("-10", "HST"),
            Map.entry("-09", "AKST"),
            Map.entry("-08", "PST AKDT"),
            Map.entry("-07", "MST PDT"),
            Map.entry("-06", "MDT"),
            Map.entry("-05", "EST CDT"),
            Map.entry("-04", "EDT"),
            Map.entry("-03", "BRT"),
            Map.entry("Z", "UT UTC GMT WET"),
            Map.entry("+01", "CET MEZ WEST WAT"),
            Map.entry("+02", "CEST MESZ EET SAST CAT"),
            Map.entry("+03", "EEST EAT"),
            Map.entry("+08", "HKT SGT AWST"),
            Map.entry("+09", "JST KST"),
            Map.entry("+09:30", "ACST"),
            Map.entry("+10", "AEST"),
            Map.entry("+10:30", "ACDT"),
            Map.entry("+11", "AEDT"),
            Map.entry("+12", "NZST"),
            Map.entry("+13", "NZDT")));

    private ZoneText() {}

    /**
     * Null if the text is no zone, or could be several.
     *
     * @param given what the request says that abbreviations, in capitals, mean
     */
    static @Nullable ZoneId read(String text, Map<String, ZoneId> given) {
        Matcher offset = OFFSET.matcher(text);
        try {
            if (offset.matches()) {
                return offset.group("sign") == null ? ZoneOffset.UTC : offsetOf(offset);
            }
            String name = text.toUpperCase(Locale.ROOT);
            return text.contains("/") ? ZoneId.of(text) : given.getOrDefault(name, KNOWN.get(name));
        } catch (DateTimeException noZone) {
            return null;
        }
    }

    private static ZoneOffset offsetOf(Matcher parts) {
        int sign = parts.group("sign").equals("-") ? -1 : 1;
        int minutes = parts.group("minutes") == null ? 0 : Integer.parseInt(parts.group("minutes"));
        return ZoneOffset.ofHoursMinutes(sign * Integer.parseInt(parts.group("hours")), sign * minutes);
    }

    private static Map<String, ZoneId> byName(Map<String, String> namesByOffset) {
        Map<String, ZoneId> zones = new HashMap<>();
        namesByOffset.forEach((offset, names) ->
                Pattern.compile(" ").splitAsStream(names).forEach(name -> zones.put(name, ZoneOffset.of(offset))));
        return zones;
    }
}
