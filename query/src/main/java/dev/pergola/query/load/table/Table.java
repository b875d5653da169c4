package dev.pergola.query.load.table;

import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** A file with a header row. It can be read several times, also at once. */
public interface Table {
    Header header();

    /** The character between cells, which hints at how the file's author writes numbers. */
    char delimiter();

    /** The file's size, which progress adds up to. */
    long bytes();

    /**
     * Shows each row below the header that is not blank, until the visitor returns false. A row is valid during its
     * visit. Throws {@link UnreadableTable} where it cannot go on.
     */
    void read(Predicate<Row> visitor, LongConsumer moreBytesRead);
}
