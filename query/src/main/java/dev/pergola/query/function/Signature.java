package dev.pergola.query.function;

import dev.pergola.query.expr.Mismatch;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * How a function is called, read from the line that the manual shows: {@code name/alias(text, count: integer?): text}. A
 * parameter is its kinds, joined by {@code /}, after a name if that helps. {@code ?} marks one that may be left out,
 * and {@code ...} a last one that may repeat.
 *
 * @param result the scalar kind that it gives whatever its arguments, if there is one
 */
public record Signature(
        String text,
        List<String> names,
        List<Set<ValueKind>> parameters,
        int fewest,
        int most,
        @Nullable ValueKind result) {
    public static Signature parse(String line) {
        String text = line.substring(0, line.indexOf(')') + 1);
        ValueKind result = text.equals(line) ? null : kind(line.substring(line.lastIndexOf(' ') + 1));
        int open = text.indexOf('(');
        List<Set<ValueKind>> parameters = new ArrayList<>();
        int fewest = 0;
        StringTokenizer declared = new StringTokenizer(text.substring(open + 1), ",)");
        while (declared.hasMoreTokens()) {
            String parameter = declared.nextToken();
            Set<ValueKind> kinds = EnumSet.noneOf(ValueKind.class);
            StringTokenizer words = new StringTokenizer(parameter.substring(parameter.indexOf(':') + 1), " /?.");
            while (words.hasMoreTokens()) {
                kinds.addAll(kinds(words.nextToken()));
            }
            parameters.add(kinds);
            fewest += parameter.endsWith("?") ? 0 : 1;
        }
        int most = text.endsWith("...)") ? Integer.MAX_VALUE : parameters.size();
        return new Signature(text, List.of(text.substring(0, open).split("/", -1)), parameters, fewest, most, result);
    }

    private static Set<ValueKind> kinds(String word) {
        return switch (word) {
            case "value" -> EnumSet.allOf(ValueKind.class);
            case "number" -> EnumSet.of(ValueKind.INTEGER, ValueKind.FLOAT, ValueKind.DECIMAL);
            case "element" -> EnumSet.of(ValueKind.VERTEX, ValueKind.EDGE);
            case "datetime" -> EnumSet.of(ValueKind.DATETIME, ValueKind.DATE, ValueKind.TEXT);
            default -> EnumSet.of(kind(word));
        };
    }

    private static ValueKind kind(String word) {
        return ValueKind.valueOf(word.toUpperCase(Locale.ROOT));
    }

    public String name() {
        return names.get(0);
    }

    public boolean accepts(int argument, ValueKind kind) {
        return kindsOf(argument).contains(kind);
    }

    /** The start of the error for an argument of another kind, such as {@code abs needs an integer or a float}. */
    public String need(int argument) {
        List<String> kinds = kindsOf(argument).stream()
                .filter(kind -> kind != ValueKind.DECIMAL && kind != ValueKind.DATE)
                .map(Mismatch::withArticle)
                .toList();
        return name() + " needs " + String.join(" or ", kinds) + (most > 1 ? " as argument " + (argument + 1) : "");
    }

    /** The call as the manual shows it, under its first name. */
    public String usage() {
        return name() + text.substring(text.indexOf('('));
    }

    private Set<ValueKind> kindsOf(int argument) {
        return parameters.get(Math.min(argument, parameters.size() - 1));
    }
}
