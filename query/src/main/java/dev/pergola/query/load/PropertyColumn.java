package dev.pergola.query.load;

import dev.pergola.query.load.table.Row;
import dev.pergola.storage.value.Literals;
import org.jspecify.annotations.Nullable;

/** A column that becomes a property. */
final class PropertyColumn {
    final String name;
    final ColumnSurvey survey;

    PropertyColumn(String name, ColumnSurvey survey) {
        this.name = name;
        this.survey = survey;
    }

    /** Whether the spelling of the cells gave the type, and neither the header nor the format. */
    boolean isInferred() {
        return survey.column.type() == null && survey.kinds == null && survey.firstCell != null;
    }

    /** Null for no property, and for a cell that does not fit. */
    @Nullable
    Object read(Row row) {
        int cell = survey.column.position();
        if (row.isEmpty(cell)) {
            return row.isQuoted(cell) ? survey.type.quotedEmpty() : null;
        }
        return survey.type.read(row, cell);
    }

    /** For a cell that gave no value: whether it should have. */
    boolean isMisfit(Row row) {
        int cell = survey.column.position();
        return !row.isEmpty(cell)
                && !(survey.type instanceof CellType.Json && row.text(cell).equals("null"));
    }

    String misfit(Row row) {
        CellType type = survey.type;
        String text = row.text(survey.column.position());
        String advice = "Correct the cell";
        if ((type instanceof CellType.Lists lists ? lists.item() : type) instanceof CellType.Dates dates) {
            String zone = dates.zoneAdvice(text);
            advice = zone == null ? "Write dates as 2024-01-31, add --date-order" : "Add " + zone;
        }
        return Literals.show(text) + " does not fit the column " + name + ", whose type is " + type.describe() + ". "
                + advice + ", or keep the text with --type " + name + "=string.";
    }
}
