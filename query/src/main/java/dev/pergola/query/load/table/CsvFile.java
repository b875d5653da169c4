package dev.pergola.query.load.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.io.LineNumberReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** The rows of a delimited file, with quotes as in RFC 4180. Every fault is an {@link UnreadableTable}. */
record CsvFile(Path path, Charset encoding, char delimiter) {
    private static final int BYTES_PER_REPORT = 1 << 18;
    private static final char REPLACEMENT = '\uFFFD';

    long bytes() {
        if (Files.isDirectory(path)) {
            throw new UnreadableTable(0, "this is a folder. Name each file in it with --nodes or --edges.");
        } else if (Files.notExists(path)) {
            throw new UnreadableTable(0, "there is no such file.");
        } else if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new UnreadableTable(0, "this is not a regular file, and an import reads it twice. Save it as one.");
        }
        try {
            return Files.size(path);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Shows each row, blank ones too, until the visitor returns false. */
    void read(Predicate<Row> visitor, LongConsumer moreBytesRead) {
        RowCollector collector = new RowCollector();
        try (CsvText text = new CsvText(path, encoding, CodingErrorAction.REPORT);
                CsvReader<Row> rows = CsvReader.builder()
                        .fieldSeparator(delimiter)
                        .trimWhitespacesAroundQuotes(true)
                        .skipEmptyLines(false)
                        .allowExtraFields(true)
                        .allowMissingFields(true)
                        .maxBufferSize(RowCollector.MAX_RECORD_BYTES)
                        .build(collector, text)) {
            long reported = 0;
            for (Row row : rows) {
                if (text.ended()) {
                    throw new UnreadableTable(row.line(), "a quote opens in this row and is never closed.");
                } else if (!visitor.test(row)) {
                    break;
                } else if (text.bytesRead() - reported >= BYTES_PER_REPORT) {
                    moreBytesRead.accept(text.bytesRead() - reported);
                    reported = text.bytesRead();
                }
            }
            moreBytesRead.accept(text.bytesRead() - reported);
        } catch (CsvParseException e) {
            throw malformed(collector.line(), e);
        } catch (UncheckedIOException e) {
            throw unreadable(e.getCause() == null ? new IOException(e) : e.getCause());
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** FastCSV wraps whatever is thrown while it parses, and tells its own faults apart only by their messages. */
    private static RuntimeException malformed(long line, CsvParseException wrapper) {
        if (wrapper.getCause() instanceof UnreadableTable fault) {
            return fault;
        } else if (wrapper.getCause() instanceof Error error) {
            throw error;
        } else if (!(wrapper.getCause() instanceof CsvParseException fault)) {
            return wrapper;
        } else if (String.valueOf(fault.getMessage()).contains("maximum buffer size")) {
            return RowCollector.tooLong(line);
        }
        return new UnreadableTable(
                line,
                "text follows a closing quote. Inside a quoted field, write a quote as two quotes (\"\").",
                wrapper);
    }

    private UnreadableTable unreadable(IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return undecodable(cause);
        }
        String reason = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        return new UnreadableTable(0, "the file cannot be read: " + reason + ".", cause);
    }

    /** A decoder works ahead of the parser, so the line takes a second look. */
    private UnreadableTable undecodable(IOException cause) {
        try (CsvText text = new CsvText(path, encoding, CodingErrorAction.REPLACE);
                LineNumberReader lines = new LineNumberReader(text)) {
            int character;
            do {
                character = lines.read();
            } while (character >= 0 && character != REPLACEMENT);
            return new UnreadableTable(
                    lines.getLineNumber() + 1L,
                    "these bytes are not " + text.charset().name() + " text. Name the file's encoding with --encoding,"
                            + " such as --encoding windows-1252, or save it as CSV in UTF-8.",
                    cause);
        } catch (IOException e) {
            return unreadable(e);
        }
    }
}
