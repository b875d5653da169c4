package dev.pergola.query.load;

import dev.pergola.query.load.ImportSummary.FileSummary;
import dev.pergola.query.load.table.Contents;
import dev.pergola.storage.bulk.ElementSink;
import dev.pergola.storage.bulk.Workers;
import dev.pergola.storage.graph.ImportDigest;
import dev.pergola.storage.graph.ImportRecord;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** Reads a request's vertex and edge tables into a sink. */
final class TableImport {
    private record Property(List<String> labels, String name) {}

    private record Part(ElementTable table, PropertyColumn column) {
        ValueKind kind() {
            return column.survey.type.kind();
        }
    }

    /** About the part of a document's time that its parser takes. */
    private static final double PARSING_SHARE = 0.6;

    private static final String ANY_ENDS = "any";

    private final OpenRequest open;
    private final List<VertexTable> vertexTables = new ArrayList<>();
    private final List<EdgeTable> edgeTables = new ArrayList<>();

    private final InputTables found;

    /** The part of the progress that opening the files took. */
    private final double start;

    /** Opens the files, and throws what is wrong with any header. The progress runs from 0, on to 1 in {@link #readInto}. */
    TableImport(OpenRequest open, boolean hasData, Workers workers, ImportProgress progress) {
        this.open = open;
        double total = Math.max(
                        1,
                        open.sources.all().stream()
                                .mapToLong(given -> given.source().bytes())
                                .sum())
                / PARSING_SHARE;
        AtomicLong parsed = new AtomicLong();
        found = open.tables(Contents.ELEMENTS, bytes -> {
            workers.checkpoint();
            progress.advanced("Parsing", Math.min(PARSING_SHARE, parsed.addAndGet(bytes) / total));
        });
        start = Math.min(PARSING_SHARE, parsed.get() / total);
        readHeaders(hasData);
    }

    /** Is the same for the same tables with the same labels, whatever their files' names and order, and whatever is left out. */
    ImportDigest digest() {
        Object[] tables = tables().map(table -> Digests.of(open.digests.ofValues(table.file), table.meaning()))
                .sorted()
                .toArray();
        return new ImportDigest(
                blob(Digests.of(tables)),
                edgeTables.stream()
                        .flatMap(table ->
                                Stream.of(digestOfEdges(table, table.endLabels), digestOfEdges(table, ANY_ENDS)))
                        .toList());
    }

    /**
     * The same for a graph that has data. An earlier import of these tables that gave their edges other ends is
     * another import, so the ends then count too.
     */
    ImportDigest digestAmong(KeyView graph) {
        ImportDigest plain = digest();
        Blob withEnds = blob(Digests.of(
                HexFormat.of().formatHex(plain.whole().bytes()),
                edgeTables.stream()
                        .map(table ->
                                Digests.of(open.digests.ofRows(table.file), table.sharedLabels(), table.endLabels))
                        .sorted()
                        .toList()));
        boolean endsDiffer = ImportRecord.find(graph, withEnds) != null
                || (ImportRecord.find(graph, plain.whole()) != null
                        && !edgeTables.stream().allMatch(table -> isKnown(table, graph)));
        return endsDiffer ? new ImportDigest(withEnds, plain.parts()) : plain;
    }

    /** Throws if any table's edges would come a second time. */
    void refuseKnownEdges(KeyView graph) {
        for (EdgeTable table : edgeTables) {
            if (isKnown(table, graph) && !table.file.firstRows(1).isEmpty()) {
                table.file.error(
                        0,
                        "an earlier import, which differed from this one, added these edges. Leave them out or, to add them a second time, add --again.");
            }
        }
        open.findings.throwErrors();
    }

    /** Ends that one of two imports did not name may be those that the other did, unless the header names others. */
    private boolean isKnown(EdgeTable table, KeyView graph) {
        List<?> sameEnds = table.endLabels.isEmpty()
                ? List.of(ANY_ENDS)
                : table.overridesHeader() ? List.of(table.endLabels) : List.of(table.endLabels, List.of());
        return sameEnds.stream().anyMatch(ends -> ImportDigest.hasPart(graph, digestOfEdges(table, ends)));
    }

    /** An export's edges lead to the vertices that come with them, and to no others. */
    private Blob digestOfEdges(EdgeTable table, Object ends) {
        return blob(Digests.of(
                open.digests.ofRows(table.file),
                table.sharedLabels(),
                ends,
                table.header.exact()
                        ? vertexTables.stream()
                                .map(vertices -> open.digests.ofRows(vertices.file))
                                .sorted()
                                .toList()
                        : ""));
    }

    private static Blob blob(String digest) {
        return new Blob(HexFormat.of().parseHex(digest));
    }

    void readInto(ElementSink sink, Workers workers, ImportProgress progress) {
        found.indexes().forEach(sink::index);
        readRows(sink, workers, (stage, fraction) -> progress.advanced(stage, start + fraction * (1 - start)));
    }

    private void readHeaders(boolean hasData) {
        IdSpaces spaces = new IdSpaces(open.request, !found.of(Contents.EDGES).isEmpty(), hasData);
        for (InputTables.Found table : found.of(Contents.VERTICES)) {
            VertexFile given = table.given().asVertices();
            List<String> labels = new ArrayList<>(given == null ? List.of() : given.labels());
            table.file().header().label().ifPresent(labels::add);
            vertexTables.add(new VertexTable(table.file(), labels, open.request, spaces));
        }
        spaces.declare(vertexTables);
        if (found.isComplete()) {
            for (InputTables.Found table : found.of(Contents.EDGES)) {
                EdgeFile given = Objects.requireNonNullElse(
                        table.given().asEdges(),
                        EdgeFile.of(table.given().source().path()));
                edgeTables.add(new EdgeTable(table.file(), given, open.request, spaces));
            }
        }
        open.findings.throwErrors();
    }

    /** Files are surveyed side by side, and those of edges while vertices load. */
    private void readRows(ElementSink sink, Workers workers, ImportProgress progress) {
        double total =
                2.0 * tables().mapToLong(table -> table.file.table().bytes()).sum();
        AtomicLong done = new AtomicLong();
        LongConsumer counted = bytes -> {
            workers.checkpoint();
            done.addAndGet(bytes);
        };
        LongConsumer readingVertices =
                counted.andThen(bytes -> progress.advanced("Reading vertices", done.get() / total));
        LongConsumer readingEdges = counted.andThen(bytes -> progress.advanced("Reading edges", done.get() / total));

        List<CompletableFuture<?>> vertexSurveys = survey(vertexTables, workers, readingVertices);
        List<CompletableFuture<?>> edgeSurveys = survey(edgeTables, workers, counted);
        vertexSurveys.forEach(workers::await);
        reconcileAll(vertexTables);
        load(vertexTables, sink, readingVertices);
        edgeSurveys.forEach(workers::await);
        reconcileAll(edgeTables);
        load(edgeTables, sink, readingEdges);
    }

    void writeRejects() {
        open.writeRejects(tables().sorted(Comparator.comparingInt(table -> table.file.number()))
                .toList());
    }

    List<FileSummary> summaries() {
        return tables().map(ElementTable::summary).toList();
    }

    private Stream<ElementTable> tables() {
        return Stream.concat(vertexTables.stream(), edgeTables.stream());
    }

    private void load(List<? extends ElementTable> tables, ElementSink sink, LongConsumer moreBytesRead) {
        for (ElementTable table : tables) {
            table.load(sink, moreBytesRead);
        }
    }

    private static List<CompletableFuture<?>> survey(
            List<? extends ElementTable> tables, Workers workers, LongConsumer moreBytesRead) {
        return tables.stream()
                .<CompletableFuture<?>>map(table -> workers.start(() -> table.survey(moreBytesRead)))
                .toList();
    }

    private static void reconcileAll(List<? extends ElementTable> tables) {
        Map<Property, List<Part>> properties = new LinkedHashMap<>();
        for (ElementTable table : tables) {
            for (PropertyColumn column : table.properties) {
                if (column.isInferred() && !table.sharedLabels().isEmpty()) {
                    properties
                            .computeIfAbsent(
                                    new Property(table.sharedLabels(), ElementTable.folded(column.name)),
                                    unused -> new ArrayList<>())
                            .add(new Part(table, column));
                }
            }
        }
        properties.values().forEach(TableImport::reconcile);
    }

    /** Files with the same labels are parts of one table, so that a column which is text in one is text in all. */
    private static void reconcile(List<Part> parts) {
        if (parts.stream()
                .allMatch(part -> part.kind().rank() == parts.get(0).kind().rank())) {
            return;
        }
        for (Part part : parts) {
            if (part.kind() != ValueKind.TEXT) {
                part.column.survey.type = new CellType.Text();
                part.table.file.warn(
                        part.table.header.line(),
                        "the column " + part.column.name + " is text, because another file with this label has"
                                + " values of another type in it.");
            }
        }
    }
}
