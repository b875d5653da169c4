package dev.pergola.cli.terminal;

import dev.pergola.Rows;
import dev.pergola.query.format.CellText;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/**
 * Prints one result in columns, as wide as its first rows need. A cell is never cut: one that is wider than its column
 * pushes the rest of its row to the right.
 */
final class Table {
    private record Cell(String text, int width, boolean number) {
        static Cell of(@Nullable Object value) {
            String text = value == null ? "NULL" : ControlCharacters.escapeInCell(CellText.of(value));
            int width = 0;
            for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
                width += text.charAt(i) < 0x80 ? 1 : Math.max(0, WCWidth.wcwidth(text.codePointAt(i)));
            }
            return new Cell(text, width, value instanceof Number);
        }
    }

    private static final int MEASURED_ROWS = 1000;
    private static final int MEASURED_CHARS = 1 << 20;
    private static final int WIDEST_COLUMN = 100;
    private static final String SPACES = " ".repeat(WIDEST_COLUMN);

    private final Writer out;
    private final StringBuilder line = new StringBuilder();
    private int[] widths = {};

    Table(Writer out) {
        this.out = out;
    }

    void print(Rows rows) throws IOException {
        widths = new int[rows.columns().size()];
        List<Cell> header = cells(rows.columns());
        long chars = measure(header);
        List<List<Cell>> measured = new ArrayList<>();
        boolean more = rows.next();
        for (; more && measured.size() < MEASURED_ROWS && chars < MEASURED_CHARS; more = rows.next()) {
            List<Cell> row = cells(rows.values());
            measured.add(row);
            chars += measure(row);
        }
        if (header.isEmpty()) {
            return;
        }
        printRow(header);
        out.write(IntStream.of(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-", "", "\n")));
        for (List<Cell> row : measured) {
            printRow(row);
        }
        for (; more; more = rows.next()) {
            printRow(cells(rows.values()));
        }
    }

    private static List<Cell> cells(List<?> values) {
        List<Cell> cells = new ArrayList<>(values.size());
        for (Object value : values) {
            cells.add(Cell.of(value));
        }
        return cells;
    }

    /** Widens the columns for this row, and returns its length. */
    private long measure(List<Cell> row) {
        long chars = 0;
        for (int column = 0; column < widths.length; column++) {
            Cell cell = row.get(column);
            widths[column] = Math.max(widths[column], Math.min(cell.width(), WIDEST_COLUMN));
            chars += cell.text().length();
        }
        return chars;
    }

    private void printRow(List<Cell> row) throws IOException {
        line.setLength(0);
        for (int column = 0; column < widths.length; column++) {
            Cell cell = row.get(column);
            int padding = Math.max(0, widths[column] - cell.width());
            boolean last = column == widths.length - 1;
            line.append(SPACES, 0, cell.number() ? padding : 0)
                    .append(cell.text())
                    .append(SPACES, 0, cell.number() || last ? 0 : padding)
                    .append(last ? "\n" : " | ");
        }
        out.append(line);
    }
}
