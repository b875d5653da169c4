package dev.pergola.query.load.table;

import dev.pergola.query.load.table.Table.Layout;
import dev.pergola.storage.bulk.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A delimited file. Its delimiter is the one under which a header shows first, and then the widest. */
public final class CsvTable implements Table {
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final int SMALL_BYTES = 1 << 18;
    private static final int CHUNK_CHARS = 1 << 16;

    /** An import's other stages fill so many, and handing rows over then only adds work. */
    private static final int BUSY_CORES = 2;

    private final CsvFile file;
    private final Header header;

    private CsvTable(CsvFile file, Header header) {
        this.file = file;
        this.header = header;
    }

    /** Throws {@link UnreadableTable} if the file has no header for such contents. */
    public static CsvTable open(Source source, @Nullable Character delimiter, Contents wanted, KeyColumns keys) {
        List<CsvTable> readings = new ArrayList<>();
        List<HeaderSearch> searches = new ArrayList<>();
        UnreadableTable fault = null;
        for (char candidate : delimiter == null ? DELIMITERS : List.of(delimiter)) {
            CsvFile file = new CsvFile(source, candidate);
            HeaderSearch search = new HeaderSearch(wanted, keys);
            try {
                long lastLine = readings.stream()
                        .mapToLong(table -> wanted == Contents.ROWS ? Long.MAX_VALUE : table.header.line())
                        .min()
                        .orElse(Long.MAX_VALUE);
                file.read(row -> search.consider(row) && row.line() < lastLine, Source.UNCOUNTED);
            } catch (UnreadableTable e) {
                // Quotes make sense only beside the right delimiter.
                fault = fault == null ? e : fault;
            }
            searches.add(search);
            search.found().ifPresent(header -> readings.add(new CsvTable(file, header)));
        }
        if (readings.isEmpty()) {
            HeaderSearch widest = searches.stream()
                    .max(Comparator.comparingInt(HeaderSearch::width))
                    .orElseThrow();
            throw fault != null && widest.width() <= 1 ? fault : widest.failure();
        }
        Comparator<CsvTable> first = Comparator.comparingLong(table -> table.header.line());
        Comparator<CsvTable> widest =
                Comparator.comparingInt(table -> -table.header.columns().size());
        return Collections.min(readings, wanted == Contents.ROWS ? widest : first.thenComparing(widest))
                .asWritten();
    }

    /** The rows of a file that has no header, under this one. */
    public CsvTable over(Source rows) {
        return new CsvTable(
                new CsvFile(rows, file.delimiter()),
                new Header(header.contents(), header.columns(), header.cells(), 0, 0, false));
    }

    @Override
    public Layout layout() {
        return Layout.DELIMITED;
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
        return file.source().bytes();
    }

    @Override
    public void read(Predicate<Row> visitor, LongConsumer moreBytesRead) {
        read(file, visitor, moreBytesRead);
    }

    @Override
    public void readInParallel(
            IntFunction<List<? extends CellReader>> expected, Predicate<Row> visitor, LongConsumer moreBytesRead) {
        boolean worthwhile = bytes() > SMALL_BYTES && Workers.count() > BUSY_CORES;
        Supplier<RowBlock> blocks = () -> new RowBlock(header.columns().size(), expected);
        read(worthwhile ? new ParallelCsv(file, Workers.count(), CHUNK_CHARS, blocks) : file, visitor, moreBytesRead);
    }

    private void read(RowFile rows, Predicate<Row> visitor, LongConsumer moreBytesRead) {
        rows.readBelow(header.line(), row -> isClosingFence(row) || visitor.test(row), moreBytesRead);
    }

    /** Pergola's own files say so in their headers, which then have to be read again by their rules. */
    private CsvTable asWritten() {
        boolean guarded = OwnFiles.isGuarded(header);
        boolean exact = OwnFiles.isExport(header);
        if (!guarded && !exact) {
            return this;
        }
        CsvFile own = new CsvFile(file.source(), file.delimiter(), exact, guarded);
        List<String> cells = new ArrayList<>();
        own.readBelow(header.line() - 1, row -> !cells.addAll(row.texts()), Source.UNCOUNTED);
        return new CsvTable(own, exact ? OwnFiles.exportHeader(header, cells) : header);
    }

    /** It ends a table that was copied out of Markdown with its opening one. */
    private boolean isClosingFence(Row row) {
        return header.titleRows() > 0
                && row.size() == 1
                && !row.isQuoted(0)
                && row.text(0).equals("```");
    }
}
