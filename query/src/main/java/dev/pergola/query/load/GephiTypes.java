package dev.pergola.query.load;

import dev.pergola.query.load.table.Column;
import dev.pergola.query.load.table.Column.Role;
import dev.pergola.query.load.table.Row;
import dev.pergola.storage.value.Literals;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells Gephi's column {@code Type}, which says whether an edge is directed, from one of labels. People direct films,
 * too: {@code DIRECTED} is a label, and so is {@code Directed} beside enough of {@code Wrote}.
 */
final class GephiTypes {
    private static final int MAX_ODD_CELLS = 100;

    /** Where no cell says {@code Undirected}, one in so many may be odd. */
    private static final int CELLS_FOR_AN_ODD_ONE = 100;

    private long directions;
    private boolean saysDirected;
    private boolean saysUndirected;
    private int oddCells;
    private long firstOddLine;
    private String firstOddText = "";

    private GephiTypes() {}

    /** The file, with such a column as a property. With {@code labelled} it would be one anyway. */
    static InputFile asProperty(InputFile file, boolean labelled) {
        List<Column> columns = new ArrayList<>(file.header().columns());
        columns.replaceAll(column ->
                column.role() == Role.PLAIN_LABEL && column.answersTo("type") && holdsDirections(file, column, labelled)
                        ? column.as(Role.PROPERTY, column.name())
                        : column);
        return file.with(file.header().with(columns));
    }

    private static boolean holdsDirections(InputFile file, Column column, boolean labelled) {
        GephiTypes cells = new GephiTypes();
        file.peek(row -> cells.see(row, column.position()));
        boolean gephis = cells.areDirections();
        if (gephis && cells.oddCells > 0 && !labelled) {
            file.warn(
                    cells.firstOddLine,
                    Literals.show(cells.firstOddText) + " is neither Directed nor Undirected"
                            + (cells.oddCells == 1 ? "" : " (nor are " + (cells.oddCells - 1) + " more)")
                            + ", as the other values of the column " + column.name() + " are. The column is a"
                            + " property. If it holds labels, rename it to :TYPE.");
        }
        return gephis;
    }

    /** Returns whether further rows matter. */
    private boolean see(Row row, int cell) {
        String text = row.text(cell);
        boolean undirected = text.equalsIgnoreCase("undirected");
        if (undirected || text.equalsIgnoreCase("directed")) {
            directions++;
            saysUndirected |= undirected;
            saysDirected |= text.equals("Directed");
        } else if (!text.isEmpty() && oddCells++ == 0) {
            firstOddLine = row.line();
            firstOddText = text;
        }
        return oddCells <= MAX_ODD_CELLS;
    }

    private boolean areDirections() {
        long tolerated =
                saysUndirected ? directions : Math.min(directions - 1, Math.max(1, directions / CELLS_FOR_AN_ODD_ONE));
        return (saysDirected || saysUndirected) && oddCells <= Math.min(tolerated, MAX_ODD_CELLS);
    }
}
