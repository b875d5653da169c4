package dev.pergola.jdbc;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The columns that a caller wants back from the rows that it inserts: a list for {@code RETURNING}, or empty. */
record GeneratedKeys(String columns) {
    static final GeneratedKeys NONE = new GeneratedKeys("");

    private static final Pattern INSERT_INTO =
            Pattern.compile("(?is)(?:\\s++|--[^\\n]*+|/\\*.*?\\*/){0,64}+INSERT\\s++INTO\\b");
    private static final Pattern RETURNING = Pattern.compile("(?i)\\bRETURNING\\b[^']*+$");

    /** From the arguments of a method that takes a text, and perhaps the keys after it. */
    static GeneratedKeys askedBy(Object[] arguments) throws SQLException {
        Object keys = arguments.length == 2 ? arguments[1] : Statement.NO_GENERATED_KEYS;
        if (keys instanceof int[]) {
            throw SqlErrors.unsupported("generated keys by position; give their names");
        } else if (keys instanceof String[] names) {
            return new GeneratedKeys(
                    Arrays.stream(names).map(JdbcStatement::name).collect(Collectors.joining(", ")));
        }
        return Integer.valueOf(Statement.RETURN_GENERATED_KEYS).equals(keys) ? new GeneratedKeys("*") : NONE;
    }

    /** Whether the rows that the text returns, after {@link #addedTo}, are keys. */
    boolean applyTo(String text) {
        return !columns.isEmpty() && INSERT_INTO.matcher(text).lookingAt();
    }

    String addedTo(String text) {
        if (!applyTo(text) || RETURNING.matcher(text).find()) {
            return text;
        }
        String insert = text.stripTrailing();
        return insert.substring(0, insert.length() - (insert.endsWith(";") ? 1 : 0)) + "\nRETURNING " + columns;
    }
}
