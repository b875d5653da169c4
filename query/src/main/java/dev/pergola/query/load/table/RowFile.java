package dev.pergola.query.load.table;

import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** The rows of a file before any is known to be its header. Every fault is an {@link UnreadableTable}. */
interface RowFile {
    /** Shows each row, blank ones too, until the visitor returns false. */
    void read(Predicate<Row> visitor, LongConsumer moreBytesRead);

    /** Shows the rows below a line that are not blank. */
    default void readBelow(long line, Predicate<Row> visitor, LongConsumer moreBytesRead) {
        read(row -> row.line() <= line || row.filledSize() == 0 || visitor.test(row), moreBytesRead);
    }
}
