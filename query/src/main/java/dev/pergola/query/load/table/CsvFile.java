package dev.pergola.query.load.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/**
 * The rows of a delimited file, with quotes as in RFC 4180.
 *
 * @param exact whether spaces around a cell belong to it
 * @param guarded whether Pergola wrote it, with apostrophes before what looks like a formula
 */
record CsvFile(Source source, char delimiter, boolean exact, boolean guarded) implements RowFile {

    CsvFile(Source source, char delimiter) {
        this(source, delimiter, false, false);
    }

    @Override
    public void read(Predicate<Row> visitor, LongConsumer moreBytesRead) {
        try (Reader text = source.text(moreBytesRead)) {
            parse(text, 0, visitor);
        } catch (IOException e) {
            throw source.unreadable(e);
        }
    }

    /** The same for a part of the text that starts with a record, below so many lines. Closes it. */
    void parse(Reader part, long linesBefore, Predicate<Row> visitor) {
        RowCollector collector = new RowCollector(exact, guarded, linesBefore);
        try (CsvText text = new CsvText(part);
                CsvReader<Row> rows = CsvReader.builder()
                        .fieldSeparator(delimiter)
                        // Also for an export: the strict parser loses a line end after a quoted carriage return.
                        .trimWhitespacesAroundQuotes(true)
                        .skipEmptyLines(false)
                        .allowExtraFields(true)
                        .allowMissingFields(true)
                        .maxBufferSize(RowCollector.MAX_RECORD_BYTES)
                        .build(collector, text)) {
            for (Row row : rows) {
                if (text.ended()) {
                    throw new UnreadableTable(row.line(), "a quote opens in this row and is never closed.");
                } else if (!visitor.test(row)) {
                    break;
                }
            }
        } catch (CsvParseException e) {
            throw malformed(collector.line(), e);
        } catch (UncheckedIOException e) {
            throw source.unreadable(e.getCause() == null ? new IOException(e) : e.getCause());
        } catch (IOException e) {
            throw source.unreadable(e);
        }
    }

    /** FastCSV wraps whatever is thrown while it parses, and tells its own faults apart only by their messages. */
    private static RuntimeException malformed(long line, CsvParseException wrapper) {
        if (wrapper.getCause() instanceof Error error) {
            throw error;
        } else if (!(wrapper.getCause() instanceof CsvParseException fault)) {
            return wrapper.getCause() instanceof RuntimeException ours ? ours : wrapper;
        } else if (String.valueOf(fault.getMessage()).contains("maximum buffer size")) {
            return RowCollector.tooLong(line);
        }
        return new UnreadableTable(
                line,
                "text follows a closing quote. Inside a quoted field, write a quote as two quotes (\"\").",
                wrapper);
    }
}
