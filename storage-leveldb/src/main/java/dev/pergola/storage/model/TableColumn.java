package dev.pergola.storage.model;

import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param property the property that holds its values, which no other column has
 * @param defaultText the expression after {@code DEFAULT}, as it was written
 */
public record TableColumn(
        String name,
        int property,
        ColumnType type,
        boolean notNull,
        @Nullable String defaultText,
        @Nullable Identity identity) {
    /**
     * How a column numbers its rows.
     *
     * @param counter counts the values that have been drawn; no other column ever has it
     * @param always whether a statement may not give a value of its own
     */
    public record Identity(int counter, long start, long increment, boolean always) {}

    public TableColumn named(String newName) {
        return new TableColumn(newName, property, type, notNull, defaultText, identity);
    }

    public TableColumn withNotNull(boolean required) {
        return new TableColumn(name, property, type, required, defaultText, identity);
    }

    public TableColumn withDefault(@Nullable String text) {
        return new TableColumn(name, property, type, notNull, text, identity);
    }

    public TableColumn withIdentity(Identity numbering) {
        return new TableColumn(name, property, type, notNull, defaultText, numbering);
    }
}
