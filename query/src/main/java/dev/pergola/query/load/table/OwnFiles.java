package dev.pergola.query.load.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** How the CSV files that Pergola writes are known by their headers. */
public final class OwnFiles {
    /** What a file of rejected rows has before their own columns. */
    public static final List<String> REJECT_COLUMNS = List.of("file:IGNORE", "line:IGNORE", "reason:IGNORE");

    private static final String GUARDED_SPACE = "pergola";
    private static final String RAW_SPACE = "pergola-raw";

    private OwnFiles() {}

    static boolean isExport(Header header) {
        return usesSpace(header, GUARDED_SPACE) || usesSpace(header, RAW_SPACE);
    }

    static boolean isGuarded(Header header) {
        return usesSpace(header, GUARDED_SPACE) || Collections.indexOfSubList(header.cells(), REJECT_COLUMNS) == 0;
    }

    /** In an export, all that stands before a property's last colon is its name, and no name has a role. */
    static Header exportHeader(Header plain, List<String> cells) {
        List<Column> columns = new ArrayList<>();
        for (String cell : cells) {
            int colon = cell.lastIndexOf(':');
            Column column = Column.parse(columns.size(), colon > 0 ? cell.substring(colon) : cell);
            columns.add(
                    colon <= 0
                            ? column
                            : column.type() == null
                                    ? Column.property(columns.size(), cell, null)
                                    : column.as(column.role(), cell.substring(0, colon)));
        }
        return new Header(plain.contents(), columns, cells, plain.line(), plain.titleRows(), true);
    }

    private static boolean usesSpace(Header header, String space) {
        return header.columns().stream().anyMatch(column -> space.equals(column.space()));
    }
}
