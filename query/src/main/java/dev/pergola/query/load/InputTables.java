package dev.pergola.query.load;

import dev.pergola.query.format.ExportedIndexes;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.load.Sources.Given;
import dev.pergola.query.load.document.Document;
import dev.pergola.query.load.document.GraphMl;
import dev.pergola.query.load.document.JsonGraph;
import dev.pergola.query.load.document.JsonRows;
import dev.pergola.query.load.table.BareList;
import dev.pergola.query.load.table.Column;
import dev.pergola.query.load.table.Contents;
import dev.pergola.query.load.table.CsvTable;
import dev.pergola.query.load.table.Header;
import dev.pergola.query.load.table.Source;
import dev.pergola.query.load.table.Table;
import dev.pergola.query.load.table.Table.Layout;
import dev.pergola.query.load.table.TemporaryFiles;
import dev.pergola.query.load.table.UnreadableTable;
import dev.pergola.query.load.table.Workbook;
import dev.pergola.storage.bulk.Findings;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.graph.IndexRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the tables in a request's files. This is the one place that tells the formats apart. */
final class InputTables {
    /** A table, and how its file was named. */
    record Found(InputFile file, Given given) {}

    private final ImportRequest request;
    private final Sources sources;
    private final HeaderFiles headerFiles;
    private final Findings findings;
    private final TemporaryFiles temporary;
    private final LongConsumer moreBytesParsed;
    private final List<Found> found = new ArrayList<>();
    private final List<IndexRequest> indexes = new ArrayList<>();
    private boolean complete = true;

    /**
     * Reports what is wrong with any file's header, and parses the formats that have none.
     *
     * @param unnamed what is wanted of the files that were not named as vertices or edges
     */
    InputTables(OpenRequest open, Contents unnamed, LongConsumer moreBytesParsed) {
        this.request = open.request;
        this.sources = open.sources;
        this.headerFiles = new HeaderFiles(sources.all(), request);
        this.findings = open.findings;
        this.temporary = open.temporary;
        this.moreBytesParsed = moreBytesParsed;
        for (Given given : open.sources.all()) {
            open(given, given.wanted(unnamed));
        }
        if (complete && found.isEmpty() && open.sources.all().stream().allMatch(Given::inFolder)) {
            findings.error(
                    wholeFile(open.sources.all().get(0).source().name()),
                    "no file in this folder holds vertices or edges.");
        } else if (complete) {
            checkDeclaredTypes();
            checkUsed(request.keyColumns().ids(), Column.Role.ID, "--id");
            checkUsed(request.keyColumns().sources(), Column.Role.SOURCE, "--source");
            checkUsed(request.keyColumns().targets(), Column.Role.TARGET, "--target");
        }
    }

    List<Found> all() {
        return found;
    }

    List<Found> of(Contents contents) {
        return found.stream()
                .filter(table -> table.file().header().contents() == contents)
                .toList();
    }

    /** Those that exports list. */
    List<IndexRequest> indexes() {
        return indexes;
    }

    /** Whether every file could be opened. */
    boolean isComplete() {
        return complete;
    }

    private void open(Given given, Contents wanted) {
        Source source = given.source();
        boolean byName = given.inFolder() && request.format() == null;
        if (ExportedIndexes.FILE.equals(source.fileName())) {
            addIndexes(source, () -> JsonValueReader.PLAIN.read(readSmall(source), "the file"));
            return;
        } else if (sources.isBystander(given)) {
            findings.warn(
                    wholeFile(source.name()), "this file is left out, since its extension is not that of a graph's.");
            return;
        } else if (headerFiles.isHeader(given)) {
            return;
        }
        try {
            HeaderFiles.Heading heading = headerFiles.over(given);
            if (heading != null) {
                add(given, null, heading.stem(), heading.table().over(source));
                return;
            }
            InputFormat format = request.format() == null ? Formats.of(source) : request.format();
            Character delimiter = format == InputFormat.TSV ? Character.valueOf('\t') : request.delimiter();
            switch (format) {
                case CSV, TSV -> add(given, delimited(given, delimiter, wanted));
                case XLSX -> addSheets(given, wanted);
                case JSON, NDJSON ->
                    add(
                            given,
                            wanted,
                            wanted == Contents.ROWS
                                    ? JsonRows.read(source, temporary, moreBytesParsed)
                                    : JsonGraph.read(
                                            source, format == InputFormat.NDJSON, wanted, temporary, moreBytesParsed));
                case GRAPHML -> add(given, wanted, GraphMl.read(source, temporary, moreBytesParsed));
                case EDGELIST ->
                    add(given, new BareList(source, delimiter).list(listed(source, wanted), warner(source)));
                case ADJACENCY ->
                    new BareList(source, delimiter).adjacency(warner(source)).forEach(table -> add(given, table));
            }
        } catch (UnreadableTable fault) {
            long place = Findings.place(findings.addFile(source.name()), fault.line());
            if (byName && fault.isForeign() && Formats.isDoubtful(source)) {
                findings.warn(place, "this file is left out: " + fault.problem());
            } else {
                findings.error(place, fault.problem());
                complete = false;
            }
        }
    }

    private static Contents listed(Source source, Contents wanted) {
        return wanted != Contents.ELEMENTS ? wanted : source.extension().equals("v") ? Contents.VERTICES : wanted;
    }

    private Table delimited(Given given, @Nullable Character delimiter, Contents wanted) {
        Source source = given.source();
        try {
            return CsvTable.open(source, delimiter, wanted, request.keyColumns());
        } catch (UnreadableTable noHeader) {
            BareList list = noHeader.isForeign() ? new BareList(source, delimiter) : null;
            if (list == null || !list.isEvident(wanted)) {
                throw noHeader;
            }
            Table table = list.list(wanted, warner(source));
            if (table.header().line() == 0 && (table.delimiter() != ' ' || given.inFolder())) {
                findings.warn(
                        wholeFile(source.name()),
                        "there is no header, so the columns are read as "
                                + String.join(", ", table.header().cells()) + ".");
            }
            return table;
        }
    }

    /** With several sheets, each one's name is its label. Plain rows come from the widest sheet alone. */
    private void addSheets(Given given, Contents wanted) {
        Source source = given.source();
        Workbook book = new Workbook(source, temporary, request.memoryBytes());
        Map<Workbook.Sheet, Table> tables = new LinkedHashMap<>();
        Map<Workbook.Sheet, UnreadableTable> others = new LinkedHashMap<>();
        for (Workbook.Sheet sheet : sheetsToRead(book)) {
            try {
                Table table = book.open(sheet, wanted, request.keyColumns());
                if (table != null && sheet.hidden() && request.sheet() == null) {
                    others.put(sheet, UnreadableTable.foreign(0, "it is hidden. To read it, name it with --sheet."));
                } else if (table != null) {
                    tables.put(sheet, table);
                }
            } catch (UnreadableTable fault) {
                if (!fault.isForeign()) {
                    throw fault;
                }
                others.put(sheet, fault);
            }
        }
        if (tables.isEmpty() && others.isEmpty()) {
            throw UnreadableTable.empty();
        } else if (wanted == Contents.ROWS && tables.size() > 1) {
            Table widest = Collections.max(
                    tables.values(),
                    Comparator.comparingInt(table -> table.header().columns().size()));
            tables.forEach((sheet, table) -> others.put(
                    sheet, UnreadableTable.foreign(0, "a table comes from one sheet. Choose it with --sheet.")));
            tables.values().retainAll(List.of(widest));
            others.keySet().removeAll(tables.keySet());
        }
        complete &= !tables.isEmpty();
        others.forEach((sheet, fault) -> {
            long place = Findings.place(findings.addFile(sheetName(source, sheet), row -> "row " + row), fault.line());
            if (tables.isEmpty()) {
                findings.error(place, fault.problem());
            } else {
                findings.warn(place, "this sheet is left out: " + fault.problem());
            }
        });
        boolean bySheet = tables.size() > 1 || request.sheet() != null;
        tables.forEach(
                (sheet, table) -> add(given, sheet, bySheet ? sheet.name().strip() : source.stem(), table));
    }

    private List<Workbook.Sheet> sheetsToRead(Workbook book) {
        List<Workbook.Sheet> sheets = book.sheets().stream()
                .filter(sheet -> request.sheet() == null || sheet.name().equalsIgnoreCase(request.sheet()))
                .toList();
        if (sheets.isEmpty()) {
            throw new UnreadableTable(
                    0,
                    "no sheet is named " + request.sheet() + ". The sheets are "
                            + book.sheets().stream().map(Workbook.Sheet::name).collect(Collectors.joining(", ")) + ".");
        }
        return sheets;
    }

    private static String sheetName(Source source, Workbook.Sheet sheet) {
        return source.name() + " sheet " + sheet.name();
    }

    private void add(Given given, Contents wanted, Document document) {
        Source source = given.source();
        int number = findings.addFile(source.name());
        document.remarks().forEach(remark -> findings.warn(Findings.place(number, remark.line()), remark.text()));
        if (document.indexes() != null) {
            addIndexes(source, document::indexes);
        }
        if (document.tables().isEmpty()) {
            findings.warn(Findings.place(number, 0), "the file holds no vertices and no edges.");
        }
        for (Table table : document.tables()) {
            Contents contents = table.header().contents();
            if (wanted == Contents.ELEMENTS || wanted == contents) {
                add(given, null, document.whole() && contents == Contents.VERTICES ? null : source.stem(), table);
            } else {
                findings.warn(
                        Findings.place(number, 0),
                        "its " + contents.name().toLowerCase(Locale.ROOT)
                                + " are left out. To read all of it as a graph, name the file without an option.");
            }
        }
    }

    private void add(Given given, Table table) {
        boolean bareVertices = table.layout() == Layout.LIST && table.header().contents() == Contents.VERTICES;
        add(given, null, bareVertices ? null : given.source().stem(), table);
    }

    private void add(Given given, Workbook.@Nullable Sheet sheet, @Nullable String stem, Table table) {
        Source source = given.source();
        String name = sheet == null ? source.name() : sheetName(source, sheet);
        boolean edges = table.header().contents() == Contents.EDGES;
        String label = stem == null || (!edges && table.layout() == Layout.JSON && request.nodeLabel() != null)
                ? edges ? "EDGE" : request.defaultNodeLabel()
                : stem;
        String unit = table.layout() == Layout.SHEET ? "row " : "line ";
        int number = findings.addFile(name, line -> unit + table.locate(line));
        Header header = table.header().withTypes(request.columnTypes());
        found.add(new Found(
                new InputFile(
                        source, sheet == null ? null : sheet.name(), name, label, table, header, number, findings),
                given));
    }

    private void addIndexes(Source source, Supplier<@Nullable Object> described) {
        try {
            indexes.addAll(ExportedIndexes.read(described.get()));
        } catch (CodedException malformed) {
            findings.error(wholeFile(source.name()), String.valueOf(malformed.getMessage()));
        }
    }

    private static byte[] readSmall(Source source) {
        try (InputStream in = Files.newInputStream(source.path())) {
            return in.readNBytes(RecordCodec.MAX_RECORD_BYTES);
        } catch (IOException e) {
            throw DiskErrors.failed("read", source.path(), e);
        }
    }

    private void checkDeclaredTypes() {
        for (String name : request.columnTypes().keySet()) {
            if (found.stream()
                    .flatMap(table -> table.file().header().columns().stream())
                    .noneMatch(column -> column.answersTo(name))) {
                findings.error(wholeFile("--type"), "no file has a column named " + name + ".");
            }
        }
    }

    private void checkUsed(List<String> names, Column.Role role, String option) {
        for (String name : names) {
            if (found.stream()
                    .flatMap(table -> table.file().header().all(role).stream())
                    .noneMatch(column -> column.answersTo(name))) {
                findings.error(
                        wholeFile(option),
                        "no CSV file or sheet has a column named " + name + " that can serve as that.");
            }
        }
    }

    private ObjLongConsumer<String> warner(Source source) {
        return (text, line) -> findings.warn(Findings.place(findings.addFile(source.name()), line), text);
    }

    private long wholeFile(String name) {
        return Findings.place(findings.addFile(name), 0);
    }
}
