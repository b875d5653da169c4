package dev.pergola.query.function;

import static dev.pergola.query.function.ScalarFunction.define;

import com.google.re2j.Matcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions that search a text for a regular expression. */
final class RegexFunctions {
    static final List<ScalarFunction> ALL = List.of(
            define(
                    "regexp_like(text, pattern: text, flags: text?): boolean",
                    "Whether the pattern matches anywhere.",
                    "regexp_like('Graph', '^gr', 'i')",
                    "true",
                    in -> search(in, 2, Matcher::find)),
            define(
                    "regexp_substr(text, pattern: text, flags: text?): text",
                    "The first match, or NULL.",
                    "regexp_substr('A380-800', '\\d+')",
                    "'380'",
                    in -> search(in, 2, match -> match.find() ? match.group() : null)),
            define(
                    "regexp_match(text, pattern: text, flags: text?)",
                    "The groups of the first match, or the whole match if there are none; or NULL.",
                    "regexp_match('A380-800', '(\\d+)-(\\d+)')",
                    "['380', '800']",
                    in -> search(in, 2, match -> match.find() ? groups(match, in) : null)),
            define(
                    "regexp_count(text, pattern: text, flags: text?): integer",
                    "The number of matches.",
                    "regexp_count('banana', 'an')",
                    "2",
                    in -> search(in, 2, match -> count(match, in.text(0)))),
            define(
                    "regexp_replace(text, pattern: text, replacement: text, flags: text?): text",
                    "With the first match replaced, or all with the flag `g`. `\\1` to `\\9` are groups, `\\&` is the"
                            + " match and `\\\\` a backslash.",
                    "regexp_replace('a1 b2', '(\\w)(\\d)', '\\2\\1', 'g')",
                    "'1a 2b'",
                    in -> search(in, 3, match -> replace(match, in))),
            define(
                    "regexp_split_to_array(text, pattern: text, flags: text?)",
                    "The pieces between the matches.",
                    "regexp_split_to_array('a, b;c', '[,;] *')",
                    "['a', 'b', 'c']",
                    in -> search(in, 2, match -> split(match, in))));

    private RegexFunctions() {}

    private static @Nullable Object search(Arguments in, int flagsAt, Function<Matcher, @Nullable Object> search) {
        String flags = in.textOr(flagsAt, "");
        if (!flags.chars().allMatch(flag -> flag == 'i' || flag == 'g')) {
            throw in.invalid("The flags are i, to ignore case, and g, to replace every match. Put others in the"
                    + " pattern, as in (?s).");
        }
        return in.regex(in.text(1), flags.contains("i")).search(in.text(0), in.at(), search);
    }

    /** The next match. After an empty one the matcher steps one char on, which can be half of a character. */
    private static boolean find(Matcher match, String text) {
        while (match.find()) {
            if (match.start() == text.length() || !Character.isLowSurrogate(text.charAt(match.start()))) {
                return true;
            } else if (match.end() > match.start()) {
                return match.find(match.start() + 1);
            }
        }
        return false;
    }

    private static List<@Nullable String> groups(Matcher match, Arguments in) {
        List<@Nullable String> groups = new ArrayList<>();
        for (int group = Math.min(1, match.groupCount()); group <= match.groupCount(); group++) {
            in.reserveText(match.end(group) - match.start(group));
            groups.add(match.group(group));
        }
        return Collections.unmodifiableList(groups);
    }

    private static long count(Matcher match, String text) {
        long count = 0;
        while (find(match, text)) {
            count++;
        }
        return count;
    }

    private static String replace(Matcher match, Arguments in) {
        String text = in.text(0);
        boolean every = in.textOr(3, "").contains("g");
        StringBuilder result = new StringBuilder();
        int done = 0;
        for (boolean more = true; more && find(match, text); more = every) {
            in.append(result, text, done, match.start());
            appendReplacement(match, in, result);
            done = match.end();
        }
        in.append(result, text, done, text.length());
        return result.toString();
    }

    private static void appendReplacement(Matcher match, Arguments in, StringBuilder result) {
        String template = in.text(2);
        int at = 0;
        while (at < template.length()) {
            int code = template.charAt(at) == '\\' && at + 1 < template.length() ? template.charAt(at + 1) : -1;
            int group = code == '&' ? 0 : code - '0';
            if (group < 0 || group > 9) {
                in.append(result, template, at, at + 1);
                at += code == '\\' ? 2 : 1;
            } else if (group > match.groupCount()) {
                throw in.invalid("The replacement names group " + group + ", which the pattern does not have.");
            } else {
                in.append(result, in.text(0), Math.max(0, match.start(group)), Math.max(0, match.end(group)));
                at += 2;
            }
        }
    }

    /** An empty match at either end, or right after another match, does not split. */
    private static List<String> split(Matcher match, Arguments in) {
        String text = in.text(0);
        List<String> pieces = new ArrayList<>();
        int start = 0;
        while (find(match, text)) {
            if (match.end() > start && match.start() < text.length()) {
                in.addPiece(pieces, text, start, match.start());
                start = match.end();
            }
        }
        in.addPiece(pieces, text, start, text.length());
        return Collections.unmodifiableList(pieces);
    }
}
