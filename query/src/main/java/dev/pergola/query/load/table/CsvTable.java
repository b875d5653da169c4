package dev.pergola.query.load.table;

import dev.pergola.storage.model.ElementKind;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A delimited file. Its delimiter is the one under which a header shows first. */
public final class CsvTable implements Table {
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');

    private final CsvFile file;
    private final Header header;
    private final long bytes;

    private CsvTable(CsvFile file, Header header, long bytes) {
        this.file = file;
        this.header = header;
        this.bytes = bytes;
    }

    /** Throws {@link UnreadableTable} if the file has no header for this kind of element. */
    public static CsvTable open(Path path, Charset encoding, @Nullable Character delimiter, ElementKind kind) {
        List<CsvTable> readings = new ArrayList<>();
        List<HeaderSearch> searches = new ArrayList<>();
        UnreadableTable fault = null;
        for (char candidate : delimiter == null ? DELIMITERS : List.of(delimiter)) {
            CsvFile file = new CsvFile(path, encoding, candidate);
            long bytes = file.bytes();
            HeaderSearch search = new HeaderSearch(kind);
            try {
                long lastLine = readings.stream()
                        .mapToLong(table -> table.header.line())
                        .min()
                        .orElse(Long.MAX_VALUE);
                file.read(row -> search.consider(row) && row.line() < lastLine, unused -> {});
                searches.add(search);
                search.found().ifPresent(header -> readings.add(new CsvTable(file, header, bytes)));
            } catch (UnreadableTable e) {
                // Quotes make sense only beside the right delimiter.
                fault = fault == null ? e : fault;
            }
        }
        if (readings.isEmpty()) {
            HeaderSearch widest = searches.stream()
                    .max(Comparator.comparingInt(HeaderSearch::width))
                    .orElse(null);
            throw fault != null && (widest == null || widest.width() <= 1) ? fault : HeaderSearch.failure(widest, kind);
        }
        return readings.stream()
                .min(Comparator.<CsvTable>comparingLong(table -> table.header.line())
                        .thenComparingInt(table -> -table.header.columns().size()))
                .orElseThrow();
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public char delimiter() {
        return file.delimiter();
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public void read(Predicate<Row> visitor, LongConsumer moreBytesRead) {
        file.read(row -> row.line() <= header.line() || holdsNoData(row) || visitor.test(row), moreBytesRead);
    }

    /** Blank, or the fence that ends a table copied out of Markdown with its opening one. */
    private boolean holdsNoData(Row row) {
        return row.filledSize() == 0
                || (header.titleRows() > 0
                        && row.size() == 1
                        && !row.isQuoted(0)
                        && row.text(0).equals("```"));
    }
}
