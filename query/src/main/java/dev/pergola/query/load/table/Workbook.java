package dev.pergola.query.load.table;

import dev.pergola.query.load.table.Table.Layout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** An xlsx file. Its rows are streamed, but its table of distinct texts is held in memory during each reading. */
public final class Workbook {
    /** One of its sheets. */
    public record Sheet(int index, String name, boolean hidden) {}

    private final Source source;
    private final Path zip;
    private final ReadingOptions options;
    private final List<Sheet> sheets;

    /** Refuses a workbook whose texts would not fit in the memory. */
    public Workbook(Source source, TemporaryFiles temporary, long memoryBytes) {
        this.source = source;
        try {
            zip = source.plainFile(temporary);
        } catch (IOException e) {
            throw source.unreadable(e);
        }
        List<? extends ZipEntry> parts = attempt(() -> {
            try (ZipFile file = new ZipFile(zip.toFile())) {
                return file.stream().toList();
            }
        });
        if (parts.stream()
                .anyMatch(part -> part.getName().endsWith("sharedStrings.xml") && part.getSize() > memoryBytes)) {
            throw new UnreadableTable(
                    0, "the workbook's texts do not fit in the import's memory. Raise --memory, or save it as CSV.");
        }
        options = new ReadingOptions(
                parts.stream().anyMatch(part -> part.getName().endsWith("styles.xml")), true);
        sheets = attempt(() -> {
            try (ReadableWorkbook book = new ReadableWorkbook(zip.toFile(), options)) {
                return book.getSheets()
                        .map(sheet -> new Sheet(
                                sheet.getIndex(), sheet.getName(), sheet.getVisibility() != SheetVisibility.VISIBLE))
                        .toList();
            }
        });
    }

    public List<Sheet> sheets() {
        return sheets;
    }

    /** Null if the sheet is blank. Throws {@link UnreadableTable} if it has no header for such contents. */
    public @Nullable Table open(Sheet sheet, Contents wanted, KeyColumns keys) {
        RowFile file = (visitor, moreBytesRead) -> read(sheet, visitor, moreBytesRead);
        HeaderSearch search = new HeaderSearch(wanted, keys);
        file.read(search::consider, Source.UNCOUNTED);
        if (search.width() == 0) {
            return null;
        }
        return new SheetTable(file, search.found().orElseThrow(search::failure), source.bytes() / sheets.size());
    }

    private void read(Sheet sheet, Predicate<Row> visitor, LongConsumer moreBytesRead) {
        try (ReadableWorkbook book = attempt(() -> new ReadableWorkbook(zip.toFile(), options));
                Stream<org.dhatim.fastexcel.reader.Row> stream =
                        attempt(() -> book.getSheet(sheet.index()).orElseThrow().openStream())) {
            Iterator<org.dhatim.fastexcel.reader.Row> rows = stream.iterator();
            SheetCells cells = new SheetCells(book.isDate1904());
            Row row = new Row();
            boolean more = true;
            for (long line = 1; more && attempt(rows::hasNext); line++) {
                org.dhatim.fastexcel.reader.Row stored = rows.next();
                if (stored.getRowNum() > line) {
                    row.begin(line);
                    more = visitor.test(row);
                    line = stored.getRowNum();
                }
                row.begin(line);
                for (Cell cell : stored) {
                    if (cell != null) {
                        cells.put(cell, row);
                    }
                }
                more = more && visitor.test(row);
                moreBytesRead.accept(0);
            }
            moreBytesRead.accept(source.bytes() / sheets.size());
        } catch (IOException e) {
            throw source.unreadable(e);
        }
    }

    /** The library throws all sorts of exceptions at a file that it does not understand. */
    private static <T> T attempt(Callable<T> reading) {
        try {
            return reading.call();
        } catch (Exception e) {
            if (String.valueOf(e.getMessage()).endsWith("cell type : d")) {
                throw new UnreadableTable(
                        0,
                        "its dates are stored as in Strict Open XML, which cannot be read. Save it again as an ordinary Excel workbook, or as CSV.",
                        e);
            }
            throw new UnreadableTable(
                    0,
                    "this is no xlsx workbook that can be read (" + e.getMessage() + "). If it is a zip archive, unpack"
                            + " it; else save it again as an Excel workbook, or as CSV.",
                    e);
        }
    }

    private record SheetTable(RowFile file, Header header, long bytes) implements Table {
        @Override
        public Layout layout() {
            return Layout.SHEET;
        }

        @Override
        public void read(Predicate<Row> visitor, LongConsumer moreBytesRead) {
            file.readBelow(header.line(), visitor, moreBytesRead);
        }
    }
}
