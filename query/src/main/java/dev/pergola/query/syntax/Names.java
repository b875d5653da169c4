package dev.pergola.query.syntax;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes names into the text of a statement. */
public final class Names {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_]\\w*");
    private static final Set<String> KEYWORDS = Set.copyOf(ScriptText.keywords());

    private Names() {}

    /** In quotes unless it is a plain word and no keyword. */
    public static String spell(String name) {
        return PLAIN.matcher(name).matches() && !KEYWORDS.contains(name.toUpperCase(Locale.ROOT))
                ? name
                : '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A list in parentheses. */
    public static String spell(List<String> names) {
        return names.stream().map(Names::spell).collect(Collectors.joining(", ", "(", ")"));
    }
}
