package dev.pergola.query.function;

import static dev.pergola.query.function.ScalarFunction.define;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.query.expr.Subscript;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Blob;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/** The functions on text. Characters are code points, and count from 1. */
final class TextFunctions {
    static final List<ScalarFunction> ALL = List.of(
            define(
                    "char_length/character_length(text): integer",
                    "The number of characters.",
                    "char_length('né😀')",
                    "3",
                    in -> (long) Texts.length(in.text(0))),
            define(
                    "byte_length/octet_length(text/blob): integer",
                    "The number of bytes, in UTF-8 for a text.",
                    "byte_length('né')",
                    "3",
                    in -> (long)
                            (in.get(0) instanceof Blob blob
                                    ? blob.length()
                                    : in.text(0).getBytes(UTF_8).length)),
            define(
                    "upper(text): text",
                    "In upper case.",
                    "upper('Straße')",
                    "'STRASSE'",
                    in -> Texts.mapCase(in.text(0), true, in)),
            define(
                    "lower(text): text",
                    "In lower case.",
                    "lower('ÉCOLE')",
                    "'école'",
                    in -> Texts.mapCase(in.text(0), false, in)),
            define(
                    "left(text, count: integer): text",
                    "The first characters; with a negative count, all but the last.",
                    "left('graph', 2)",
                    "'gr'",
                    in -> Texts.slice(in.text(0), 0, kept(in))),
            define(
                    "right(text, count: integer): text",
                    "The last characters; with a negative count, all but the first.",
                    "right('graph', -2)",
                    "'aph'",
                    in -> Texts.slice(in.text(0), Texts.length(in.text(0)) - kept(in), Long.MAX_VALUE)),
            define(
                    "substring/substr(text, start: integer, count: integer?): text",
                    "The characters from a place on. Also `substring(text FROM start FOR count)`.",
                    "substring('graph', 2, 3)",
                    "'rap'",
                    TextFunctions::substring),
            define(
                    "trim/btrim(text/list, unwanted: text/integer?)",
                    "Without white space, or the given characters, at either end. Also `trim(LEADING '0' FROM text)`,"
                            + " with `TRAILING` or `BOTH`. For a list, without so many items at its end.",
                    "trim('--a-b-', '-')",
                    "'a-b'",
                    TextFunctions::trimBoth),
            define(
                    "ltrim(text, unwanted: text?): text",
                    "The same at the start alone.",
                    "ltrim('007', '0')",
                    "'7'",
                    in -> trim(in, true, false)),
            define(
                    "rtrim(text, unwanted: text?): text",
                    "The same at the end alone.",
                    "rtrim(' a ')",
                    "' a'",
                    in -> trim(in, false, true)),
            define(
                    "lpad(text, length: integer, fill: text?): text",
                    "Filled on the left, or cut, to a length.",
                    "lpad('7', 3, '0')",
                    "'007'",
                    in -> pad(in, true)),
            define(
                    "rpad(text, length: integer, fill: text?): text",
                    "Filled on the right, or cut, to a length.",
                    "rpad('a', 4, 'xy')",
                    "'axyx'",
                    in -> pad(in, false)),
            define(
                    "repeat(text, times: integer): text",
                    "So many copies.",
                    "repeat('ab', 2)",
                    "'abab'",
                    in -> repeat(in, in.text(0), in.integer(1))),
            define(
                    "strpos(text, part: text): integer",
                    "The place where the part first stands, or 0.",
                    "strpos('graph', 'ap')",
                    "3",
                    TextFunctions::position),
            define(
                    "replace(text, part: text, replacement: text): text",
                    "With each occurrence of the part replaced.",
                    "replace('a-b-c', '-', '+')",
                    "'a+b+c'",
                    in -> in.text(1).isEmpty() ? in.text(0) : join(in, split(in), in.text(2))),
            define(
                    "string_to_array/split(text, separator: text)",
                    "The pieces between the separators; for an empty separator, the characters.",
                    "split('a,,b', ',')",
                    "['a', '', 'b']",
                    TextFunctions::split),
            define(
                    "split_part(text, separator: text, place: integer): text",
                    "One of those pieces, or the empty text. A negative place counts from the end.",
                    "split_part('a@b.org', '@', 2)",
                    "'b.org'",
                    TextFunctions::splitPart),
            define(
                    "array_to_string(list, separator: text): text",
                    "The items as text, joined. It skips NULL.",
                    "array_to_string([1, NULL, 'b'], '-')",
                    "'1-b'",
                    in -> join(in, in.list(0), in.text(1))),
            define(
                            "concat(value...): text",
                            "The values as text, joined. It skips NULL.",
                            "concat('a', NULL, 1)",
                            "'a1'",
                            in -> join(in, in.from(0), ""))
                    .takingNull(),
            define(
                            "concat_ws(separator: text, value...): text",
                            "The same, with a separator.",
                            "concat_ws(', ', 'a', NULL, 'b')",
                            "'a, b'",
                            in -> in.orNull(0) == null ? null : join(in, in.from(1), in.text(0)))
                    .takingNull(),
            define(
                    "ascii(text): integer",
                    "The code point of the first character, or 0.",
                    "ascii('é')",
                    "233",
                    in -> in.text(0).isEmpty() ? 0L : (long) in.text(0).codePointAt(0)),
            define(
                    "chr(integer): text",
                    "The character with that code point.",
                    "chr(233)",
                    "'é'",
                    TextFunctions::character),
            define(
                    "normalize(text, form: text?): text",
                    "In a Unicode normal form: `'NFC'`, or else `'NFD'`, `'NFKC'` or `'NFKD'`.",
                    "normalize('e' || chr(769))",
                    "'é'",
                    TextFunctions::normalize),
            define(
                    "gen_random_uuid(): text",
                    "A random UUID as text, another for each row.",
                    "char_length(gen_random_uuid())",
                    "36",
                    in -> UUID.randomUUID().toString()));

    /** Normalizing sorts each run of combining marks, in quadratic time. */
    private static final int MAX_COMBINING_RUN = 256;

    private TextFunctions() {}

    private static long kept(Arguments in) {
        return in.integer(1) >= 0 ? in.integer(1) : Math.max(0, Texts.length(in.text(0)) + in.integer(1));
    }

    private static String substring(Arguments in) {
        long start = Math.max(in.integer(1), Long.MIN_VALUE + 1) - 1;
        long count = in.integerOr(2, Long.MAX_VALUE);
        if (count < 0) {
            throw in.invalid("substring cannot take a negative number of characters.");
        }
        boolean toTheEnd = in.count() == 2 || (start > 0 && count > Long.MAX_VALUE - start);
        return Texts.slice(in.text(0), start, toTheEnd ? Long.MAX_VALUE : start + count);
    }

    private static Object trimBoth(Arguments in) {
        Object second = in.count() > 1 ? in.get(1) : null;
        if (!(in.get(0) instanceof List<?> list)) {
            if (second instanceof Long) {
                throw in.mismatch("trim of a text needs the unwanted characters as text", second);
            }
            return trim(in, true, true);
        } else if (second instanceof Long count && count >= 0 && count <= list.size()) {
            return ListFunctions.slice(list, 0, list.size() - count);
        }
        throw in.invalid("trim of this list needs a number of items from 0 to " + list.size() + ".");
    }

    private static String trim(Arguments in, boolean leading, boolean trailing) {
        if (in.count() == 1) {
            return Texts.trim(in.text(0), Character::isWhitespace, leading, trailing);
        }
        BitSet unwanted = new BitSet();
        in.text(1).codePoints().forEach(unwanted::set);
        return Texts.trim(in.text(0), unwanted::get, leading, trailing);
    }

    private static String pad(Arguments in, boolean onTheLeft) {
        String text = in.text(0);
        String fill = in.textOr(2, " ");
        long missing = Math.max(0, in.integer(1)) - Texts.length(text);
        if (missing <= 0 || fill.isEmpty()) {
            return Texts.slice(text, 0, in.integer(1));
        }
        int width = Texts.length(fill);
        String padding = repeat(in, fill, missing / width) + Texts.slice(fill, 0, missing % width);
        return onTheLeft ? padding + text : text + padding;
    }

    private static String repeat(Arguments in, String text, long times) {
        in.reserveText((double) times * text.length());
        return text.isEmpty() || times <= 0 ? "" : text.repeat((int) times);
    }

    private static long position(Arguments in) {
        int at = Texts.indexOf(in.text(0), in.text(1), 0, in.meter());
        return at < 0 ? 0 : in.text(0).codePointCount(0, at) + 1L;
    }

    private static List<String> split(Arguments in) {
        String text = in.text(0);
        String separator = in.text(1);
        List<String> pieces = new ArrayList<>();
        int start = 0;
        while (start < text.length() || (start == text.length() && !separator.isEmpty() && !text.isEmpty())) {
            int found = separator.isEmpty()
                    ? text.offsetByCodePoints(start, 1)
                    : Texts.indexOf(text, separator, start, in.meter());
            int end = found < 0 ? text.length() : found;
            in.addPiece(pieces, text, start, end);
            start = end + separator.length();
        }
        return Collections.unmodifiableList(pieces);
    }

    private static Object splitPart(Arguments in) {
        long place = in.integer(2);
        if (place == 0) {
            throw in.invalid("split_part counts from 1, or from -1 at the end.");
        }
        return Objects.requireNonNullElse(Subscript.item(split(in), place > 0 ? place - 1 : place), "");
    }

    private static String join(Arguments in, List<?> values, String separator) {
        StringBuilder joined = new StringBuilder();
        String before = "";
        for (Object value : values) {
            if (value != null) {
                String text = Conversion.text(value, in);
                in.append(joined, before, 0, before.length());
                in.append(joined, text, 0, text.length());
                before = separator;
            }
        }
        return joined.toString();
    }

    private static String character(Arguments in) {
        long code = in.integer(0);
        if (code < 0 || code > Character.MAX_CODE_POINT || Character.getType((int) code) == Character.SURROGATE) {
            throw in.invalid(code + " is not the code point of a character.");
        }
        return Character.toString((int) code);
    }

    private static String normalize(Arguments in) {
        String form = in.textOr(1, "NFC").toUpperCase(Locale.ROOT);
        if (!Set.of("NFC", "NFD", "NFKC", "NFKD").contains(form)) {
            throw in.invalid("normalize takes the form 'NFC', 'NFD', 'NFKC' or 'NFKD'.");
        }
        String text = in.text(0);
        int marks = 0;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int type = Character.getType(text.codePointAt(at));
            boolean mark = type == Character.NON_SPACING_MARK
                    || type == Character.COMBINING_SPACING_MARK
                    || type == Character.MODIFIER_LETTER;
            marks = mark ? marks + 1 : 0;
            if (marks > MAX_COMBINING_RUN) {
                throw in.error(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The text is past the limit of " + MAX_COMBINING_RUN + " combining marks in a row.");
            }
        }
        // The most that Unicode lets each form grow.
        in.reserveText((form.contains("K") ? 18.0 : 4.0) * text.length());
        return Normalizer.normalize(text, Normalizer.Form.valueOf(form));
    }
}
