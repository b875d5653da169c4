package dev.pergola.query.load;

import dev.pergola.query.load.InputFile.Sample;
import dev.pergola.query.load.table.BareList;
import dev.pergola.query.load.table.Column;
import dev.pergola.query.load.table.Column.Role;
import dev.pergola.query.load.table.Contents;
import dev.pergola.query.load.table.Header;
import dev.pergola.query.load.table.Row;
import dev.pergola.query.load.table.Table.Layout;
import dev.pergola.storage.value.Literals;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Knows the rows that cannot be imported whatever their columns' types, so that these rows have no say in the types. */
final class RowCheck {
    static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum|summe|gesamt):?");

    private static final Pattern NO_KEY = Pattern.compile("(?i)|[-\u2013\u2014]|units?|id|[\\p{Sc}%]|[(\\[]\\D*[)\\]]");
    private static final Pattern NUMBER = Pattern.compile("-?[\\d.,]+");
    private static final int LONGEST_TOTAL = "grand totals:".length();

    private final Header header;
    private final Layout layout;
    /** The ID, or the end points. */
    private final List<Column> keys;

    private final int[] keyCells;
    private final int leadingCell;
    /** The first character of the header's leading cell, or -1 if no row can be told to be a header. */
    private int headerInitial = -1;

    private long unitsLine = -1;
    private boolean integerKeys;

    RowCheck(InputFile file) {
        header = file.header();
        layout = file.table().layout();
        keys = header.contents() == Contents.EDGES
                ? List.of(header.first(Role.SOURCE), header.first(Role.TARGET))
                : header.all(Role.ID);
        keyCells = keys.stream().mapToInt(Column::position).toArray();
        leadingCell = Arrays.stream(keyCells).min().orElse(0);
        if (layout.isSpreadsheet() && !header.exact()) {
            lookAtFirstRows(file);
            String leading = new Sample(header.line(), header.cells()).cell(leadingCell);
            headerInitial = header.cells().size() > 1 && !leading.isEmpty() ? leading.charAt(0) : -1;
        }
    }

    /** Null for a row that is in order. */
    @Nullable
    String fault(Row row) {
        if (row.fault() != null) {
            return row.fault();
        } else if (row.size() > header.columns().size()
                && row.filledSize() > header.columns().size()) {
            return tooManyFields(row);
        } else if (row.line() == unitsLine) {
            return "this looks like a row of units, and not of data. Remove that row.";
        } else if (repeatsHeader(row)) {
            return "this row repeats the header. Remove that row.";
        } else if (integerKeys && isTotal(row, leadingCell)) {
            return Literals.show(row.text(leadingCell)) + " looks like a row of totals. Remove that row.";
        }
        for (int key = 0; key < keyCells.length; key++) {
            if (row.isEmpty(keyCells[key])) {
                return missing(keys.get(key).role(), row);
            }
        }
        return null;
    }

    /** As where files were joined end to end. Most rows differ in their first character. */
    private boolean repeatsHeader(Row row) {
        return row.until(leadingCell) > row.from(leadingCell)
                && row.chars()[row.from(leadingCell)] == headerInitial
                && IntStream.range(0, header.cells().size())
                        .allMatch(cell -> header.cells().get(cell).equals(row.text(cell)));
    }

    private void lookAtFirstRows(InputFile file) {
        List<Sample> rows = file.firstRows(2);
        if (rows.size() == 2 && areUnits(rows.get(0)) && !areUnits(rows.get(1))) {
            unitsLine = rows.get(0).line();
        }
        integerKeys = rows.stream().anyMatch(row -> row.cell(leadingCell).matches("-?\\d+"));
    }

    /** Such a row has no numbers, and nothing that could be a key where the keys belong. Without keys, that is anywhere. */
    private boolean areUnits(Sample row) {
        List<String> cells = row.cells();
        IntStream keyed = keyCells.length == 0 ? IntStream.range(0, cells.size()) : Arrays.stream(keyCells);
        return keyed.allMatch(key -> NO_KEY.matcher(row.cell(key)).matches())
                && cells.stream().noneMatch(text -> NUMBER.matcher(text).matches());
    }

    private String tooManyFields(Row row) {
        return "the row has " + row.filledSize() + " fields, and "
                + switch (layout) {
                    case LIST -> "at most " + header.columns().size() + " belong here. " + BareList.ADJACENCY_ADVICE;
                    case SHEET -> "the header has " + header.columns().size() + ". Name the column, or clear the cell.";
                    default ->
                        "the header has " + header.columns().size()
                                + ". Put quotes around a value that holds the delimiter.";
                };
    }

    private String missing(Role role, Row row) {
        String problem = role == Role.ID
                ? "the ID is empty. Give the row an ID, or remove it."
                : "the " + role.name().toLowerCase(Locale.ROOT)
                        + " is empty. Give the edge both ends, or remove the row.";
        if (layout == Layout.LIST) {
            return problem + " " + BareList.ADJACENCY_ADVICE;
        }
        boolean totals = IntStream.range(0, row.count()).anyMatch(i -> isTotal(row, row.position(i)));
        return totals ? problem + " It looks like a row of totals." : problem;
    }

    private static boolean isTotal(Row row, int cell) {
        int length = row.until(cell) - row.from(cell);
        return length > 0
                && length <= LONGEST_TOTAL
                && row.chars()[row.from(cell)] > '9'
                && TOTAL.matcher(row.text(cell)).matches();
    }
}
