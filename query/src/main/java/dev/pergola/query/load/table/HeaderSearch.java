package dev.pergola.query.load.table;

import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.value.Literals;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the header among a file's first rows: the first that names an ID column, or both end points. What lies above
 * it must look like titles, by having fewer cells filled or by ending in a blank row, so that a row of data which happens
 * to say {@code id} is not taken for it.
 */
final class HeaderSearch {
    private static final int MAX_ROWS = 50;

    private final ElementKind kind;
    private int rows;
    private int titleRows;
    private int widestTitle;
    private boolean afterBlankRow;
    private List<String> widestRow = List.of();
    private long widestLine;
    private @Nullable Header found;

    HeaderSearch(ElementKind kind) {
        this.kind = kind;
    }

    /** Whether to go on with the next row. */
    boolean consider(Row row) {
        List<String> cells = IntStream.range(0, row.filledSize())
                .mapToObj(cell -> row.text(cell).strip())
                .toList();
        int filled = (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
        if (filled > 0 && (widestTitle <= 1 || widestTitle < filled || afterBlankRow)) {
            found = Header.parse(cells, kind, row.line(), titleRows);
        }
        if (filled > widestTitle) {
            widestTitle = filled;
            widestRow = cells;
            widestLine = row.line();
        }
        titleRows += filled > 0 ? 1 : 0;
        afterBlankRow = filled == 0;
        return found == null && titleRows < MAX_ROWS && ++rows < 20 * MAX_ROWS;
    }

    Optional<Header> found() {
        return Optional.ofNullable(found);
    }

    int width() {
        return widestTitle;
    }

    /** Says what the likeliest header lacks. */
    static UnreadableTable failure(@Nullable HeaderSearch search, ElementKind kind) {
        if (search == null || search.widestRow.isEmpty()) {
            return new UnreadableTable(0, "the file is empty. It needs at least a header row.");
        }
        String names = String.join(", ", search.widestRow);
        ElementKind other = kind == ElementKind.VERTEX ? ElementKind.EDGE : ElementKind.VERTEX;
        String advice = kind == ElementKind.VERTEX
                ? "has no ID column. Name one id, or add :ID to its name, as in code:ID."
                : "has no end points. Name two columns source and target, from and to, or :START_ID and :END_ID.";
        if (names.indexOf('\0') >= 0) {
            advice = "holds NUL characters. If the file is UTF-16, add --encoding UTF-16LE or --encoding UTF-16BE.";
        } else if (Header.parse(search.widestRow, other, 0, 0) != null) {
            advice += other == ElementKind.EDGE
                    ? " If the file holds edges, pass it with --edges."
                    : " If the file holds vertices, pass it with --nodes.";
        } else if (search.width() == 1) {
            advice += " If its delimiter is not a comma, semicolon, tab or bar, name it with --delimiter.";
        }
        return new UnreadableTable(search.widestLine, "the header " + Literals.show(names) + " " + advice);
    }
}
