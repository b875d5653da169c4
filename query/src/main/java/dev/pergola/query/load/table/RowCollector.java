package dev.pergola.query.load.table;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import dev.pergola.query.format.CsvRowWriter;
import java.nio.CharBuffer;

/** Gathers what FastCSV parses into one reused row, within the limits of a record. */
final class RowCollector extends CsvCallbackHandler<Row> {
    static final int MAX_RECORD_BYTES = 16 << 20;

    private static final int MAX_CELLS = 1 << 17;
    private static final int MAX_BYTES_PER_CHAR = 3;

    private final Row row = new Row();
    private final boolean exact;
    private final boolean guarded;
    private final long linesBefore;
    private long length;

    RowCollector(boolean exact, boolean guarded, long linesBefore) {
        this.exact = exact;
        this.guarded = guarded;
        this.linesBefore = linesBefore;
    }

    static UnreadableTable tooLong(long line) {
        return new UnreadableTable(
                line, "the record is past the limit of 16 MiB. If it is not that long, a closing quote is missing.");
    }

    long line() {
        return row.line();
    }

    @Override
    protected void beginRecord(long startingLineNumber) {
        row.begin(linesBefore + startingLineNumber);
        length = -1;
    }

    @Override
    protected void addField(char[] buffer, int offset, int count, boolean quoted) {
        length += count + 1;
        if (length > MAX_RECORD_BYTES) {
            throw tooLong(row.line());
        } else if (row.size() == MAX_CELLS) {
            throw new UnreadableTable(row.line(), "the row is past the limit of " + MAX_CELLS + " fields.");
        }
        int guard = guarded && CsvRowWriter.hasGuard(CharBuffer.wrap(buffer, offset, count)) ? 1 : 0;
        row.add(buffer, offset + guard, count - guard, quoted, !quoted && !exact);
    }

    @Override
    protected Row buildRecord() {
        if (length * MAX_BYTES_PER_CHAR > MAX_RECORD_BYTES && length + extraUtf8Bytes() > MAX_RECORD_BYTES) {
            throw tooLong(row.line());
        }
        return row;
    }

    @Override
    protected RecordType getRecordType() {
        return row.size() == 0 ? RecordType.EMPTY : RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return row.size();
    }

    @Override
    protected void setEmpty() {}

    @Override
    protected void setComment(char[] buffer, int offset, int count) {
        throw new IllegalStateException("comments are turned off");
    }

    private long extraUtf8Bytes() {
        return CharBuffer.wrap(row.chars(), 0, row.until(row.size() - 1))
                .chars()
                .mapToLong(unit -> unit < 0x80 ? 0 : unit < 0x800 || Character.isSurrogate((char) unit) ? 1 : 2)
                .sum();
    }
}
