package dev.pergola.query.load.table;

import dev.pergola.storage.value.Literals;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the header among a file's first rows: the first that names an ID column, or both end points. What lies above
 * it must look like titles, by having fewer cells filled or by ending in a blank row, so that a row of data which happens
 * to say {@code id} is not taken for it. Plain rows have no such names, so only the shape of the rows tells.
 */
final class HeaderSearch {
    private static final int MAX_ROWS = 50;
    private static final int MAX_DETAIL_CELLS = 2;
    private static final List<String> APOC_COLUMNS = List.of("_id", "_labels", "_start", "_end", "_type");

    private final Contents wanted;
    private final KeyColumns keys;
    private int rows;
    private int titleRows;
    private int widestTitle;
    private boolean afterBlankRow;
    private List<String> widestRow = List.of();
    private long widestLine;
    private @Nullable Header found;

    HeaderSearch(Contents wanted, KeyColumns keys) {
        this.keys = keys;
        this.wanted = wanted;
    }

    /** Whether to go on with the next row. */
    boolean consider(Row row) {
        List<String> cells = row.texts().stream().map(String::strip).toList();
        int filled = (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
        if (rows == 0 && wanted != Contents.ROWS && cells.containsAll(APOC_COLUMNS)) {
            throw new UnreadableTable(
                    row.line(),
                    "this is APOC's CSV, which mixes vertices and edges in one table. Export it with"
                            + " bulkImport: true, or as JSON or GraphML.");
        }
        boolean plausible = wanted == Contents.ROWS
                ? replacesHeader(cells, filled)
                : widestTitle <= 1 || widestTitle < filled || afterBlankRow;
        if (filled > 0 && plausible) {
            found = Header.parse(cells, wanted, keys, row.line(), titleRows);
        }
        if (filled > widestTitle) {
            widestTitle = filled;
            widestRow = cells;
            widestLine = row.line();
        }
        titleRows += filled > 0 ? 1 : 0;
        afterBlankRow = filled == 0;
        return (found == null || wanted == Contents.ROWS) && titleRows < MAX_ROWS && ++rows < 20 * MAX_ROWS;
    }

    Optional<Header> found() {
        return Optional.ofNullable(found);
    }

    int width() {
        return widestTitle;
    }

    /** Says what the likeliest header lacks. */
    UnreadableTable failure() {
        if (widestRow.isEmpty()) {
            return UnreadableTable.empty();
        }
        String names = String.join(", ", widestRow);
        String noId = "has no ID column. Choose one with --id COLUMN, or name one id.";
        String noEnds =
                "has no end points. Choose them with --source COLUMN --target COLUMN, or name them source and target.";
        String advice = wanted == Contents.ELEMENTS
                ? noId + " As edges, it " + noEnds
                : wanted == Contents.EDGES ? noEnds : noId;
        Header other = Header.parse(widestRow, Contents.ELEMENTS, keys, 0, 0);
        if (names.indexOf('\0') >= 0) {
            advice = "holds NUL characters. If the file is UTF-16, add --encoding UTF-16LE or --encoding UTF-16BE.";
        } else if (other != null) {
            advice += other.contents() == Contents.EDGES
                    ? " If the file holds edges, pass it with --edges."
                    : " If the file holds vertices, pass it with --nodes.";
        } else {
            advice += " If the file is a list with no header, add --format edgelist or --format adjacency.";
            advice += width() > 1
                    ? ""
                    : " If its delimiter is not a comma, semicolon, tab or bar, name it with --delimiter.";
        }
        return UnreadableTable.foreign(widestLine, "the header " + Literals.show(names) + " " + advice);
    }

    /** All rows so far were titles if a wider one without numbers follows, and they were narrow, sparse or set apart. */
    private boolean replacesHeader(List<String> cells, int filled) {
        if (found == null) {
            return true;
        }
        boolean titles = widestTitle == 1
                || (afterBlankRow && widestTitle <= MAX_DETAIL_CELLS)
                || (titleRows == found.titleRows() + 1 && 2 * widestTitle <= filled);
        return filled > widestTitle && titles && cells.stream().noneMatch(cell -> cell.matches("-?\\d+([.,]\\d+)?"));
    }
}
