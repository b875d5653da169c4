package dev.pergola.query.load;

import dev.pergola.query.load.table.Row;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueKind;
import org.jspecify.annotations.Nullable;

/** A column that becomes a property. */
final class PropertyColumn {
    final String name;
    final ColumnSurvey survey;

    PropertyColumn(String name, ColumnSurvey survey) {
        this.name = name;
        this.survey = survey;
    }

    /** Whether the cells, and not the header, gave the type. */
    boolean isInferred() {
        return survey.column.type() == null && survey.firstCell != null;
    }

    /** Null for no property, and for a cell that does not fit, which is reported. */
    @Nullable
    Object read(Row row, InputFile file) {
        CellType type = survey.type;
        int cell = survey.column.position();
        if (row.isEmpty(cell)) {
            return row.isQuoted(cell) ? type.quotedEmpty() : null;
        }
        Object value = type.read(row, cell);
        if (value == null) {
            file.error(
                    row.line(),
                    Literals.show(row.text(cell)) + " does not fit the column " + name + ", whose type is "
                            + type.describe() + ". " + advice(type));
        }
        return value;
    }

    private static String advice(CellType type) {
        boolean dates = (type instanceof CellType.Lists lists ? lists.item() : type).kind() == ValueKind.DATETIME;
        return (dates ? "Write dates as 2024-01-31, add --date-order" : "Correct the cell")
                + ", or take the type out of the header.";
    }
}
