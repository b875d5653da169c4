package dev.pergola.query.load.table;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** Rows under a header, which is what every format comes down to. It can be read several times, also at once. */
public interface Table {
    /** Where the rows come from. */
    enum Layout {
        DELIMITED,
        SHEET,
        /** An edge, vertex or adjacency list. */
        LIST,
        /** Its cells have types of their own. */
        JSON,
        GRAPHML;

        /** Whether people edit such files, and add titles, units and totals. */
        public boolean isSpreadsheet() {
            return this == DELIMITED || this == SHEET;
        }
    }

    Layout layout();

    Header header();

    /** The character between cells, which hints at how the file's author writes numbers; 0 if there is none. */
    default char delimiter() {
        return 0;
    }

    /** What the progress of one reading adds up to. */
    long bytes();

    /**
     * Shows each row below the header that is not blank, until the visitor returns false. A row is valid during its
     * visit. Throws {@link UnreadableTable} where it cannot go on.
     */
    void read(Predicate<Row> visitor, LongConsumer moreBytesRead);

    /**
     * The same, with the help of other threads if the table is large, its format allows that and cores are free.
     *
     * @param expected names, from time to time, the readers by which the visitor will {@linkplain Row#read read} a column
     */
    default void readInParallel(
            IntFunction<List<? extends CellReader>> expected, Predicate<Row> visitor, LongConsumer moreBytesRead) {
        read(visitor, moreBytesRead);
    }

    /** A {@linkplain Row#line row's line} as an editor would show it. */
    default String locate(long line) {
        return Long.toString(line);
    }
}
