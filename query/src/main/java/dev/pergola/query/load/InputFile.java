package dev.pergola.query.load;

import dev.pergola.query.load.table.CellReader;
import dev.pergola.query.load.table.Header;
import dev.pergola.query.load.table.Row;
import dev.pergola.query.load.table.Source;
import dev.pergola.query.load.table.Table;
import dev.pergola.query.load.table.UnreadableTable;
import dev.pergola.storage.bulk.Findings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One table of an import's files, and where its errors and warnings go.
 *
 * @param header the table's, with the types that the request declares
 * @param stem what labels come from if nothing else gives them
 */
record InputFile(
        Source source,
        @Nullable String sheet,
        String name,
        String stem,
        Table table,
        Header header,
        int number,
        Findings findings) {

    /** A row that outlasts its reading. */
    record Sample(long line, List<String> cells) {
        String cell(int position) {
            return position < cells.size() ? cells.get(position) : "";
        }
    }

    long place(long line) {
        return Findings.place(number, line);
    }

    void error(long line, String message) {
        findings.error(place(line), message);
    }

    /** For a row that is then left out. */
    void reject(Row row, String message) {
        findings.reject(place(row.line()), message);
    }

    void warn(long line, String message) {
        findings.warn(place(line), message);
    }

    /** Up to so many. */
    List<Sample> firstRows(int count) {
        List<Sample> rows = new ArrayList<>();
        peek(row -> rows.add(new Sample(row.line(), row.texts())) && rows.size() < count);
        return rows;
    }

    /** Shows rows until the visitor returns false, without reporting what keeps more from being read. */
    void peek(Predicate<Row> visitor) {
        try {
            table.read(visitor, Source.UNCOUNTED);
        } catch (UnreadableTable reportedByTheFullReading) {
            // The visitor has seen the rows before it.
        }
    }

    InputFile with(Header changed) {
        return new InputFile(source, sheet, name, stem, table, changed, number, findings);
    }

    /** As {@link Table#readInParallel}. Where the table cannot be read on, the import ends with the errors so far. */
    void read(IntFunction<List<? extends CellReader>> expected, Predicate<Row> visitor, LongConsumer moreBytesRead) {
        try {
            table.readInParallel(expected, visitor, moreBytesRead);
        } catch (UnreadableTable fault) {
            error(fault.line(), fault.problem());
            findings.throwErrors();
        }
    }
}
