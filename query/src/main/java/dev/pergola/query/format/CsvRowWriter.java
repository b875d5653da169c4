package dev.pergola.query.format;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows of values as CSV: NULL as an empty cell, empty text as {@code ""}, nested values as JSON. It keeps no
 * buffer of its own, and a failure of the target is an {@link java.io.UncheckedIOException}.
 */
public final class CsvRowWriter {
    private static final String FORMULA_STARTS = "=+-@\t\r\uFF1D\uFF0B\uFF0D\uFF20";

    private final CsvWriter csv;
    private final boolean raw;

    /**
     * Unless {@code raw}, a cell that a spreadsheet could run as a formula gets an apostrophe in front. So does one
     * that looks as if it had already been given one, so that the guard can be undone exactly.
     */
    public CsvRowWriter(Writer target, boolean raw) {
        this.csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .bufferSize(0)
                .build(target);
        this.raw = raw;
    }

    /** Whether a cell that this class wrote starts with an apostrophe which it put there. */
    public static boolean hasGuard(CharSequence cell) {
        return !cell.isEmpty() && cell.charAt(0) == '\'' && needsGuard(cell);
    }

    public void write(List<?> row) {
        CsvWriter.CsvWriterRecord record = csv.writeRecord();
        for (Object value : row) {
            record.writeField(cell(value));
        }
        record.endRecord();
    }

    private @Nullable String cell(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        String text = CellText.of(value);
        boolean number = value instanceof Number real && Double.isFinite(real.doubleValue());
        return raw || number || !needsGuard(text) ? text : "'" + text;
    }

    private static boolean needsGuard(CharSequence text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (FORMULA_STARTS.indexOf(c) >= 0) {
                return true;
            } else if (c != '\'' && !Character.isWhitespace(c)) {
                return false;
            }
        }
        return false;
    }
}
