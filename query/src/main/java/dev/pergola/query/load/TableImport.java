package dev.pergola.query.load;

import dev.pergola.query.load.ImportSummary.FileSummary;
import dev.pergola.query.load.table.CsvTable;
import dev.pergola.query.load.table.UnreadableTable;
import dev.pergola.storage.bulk.ElementSink;
import dev.pergola.storage.bulk.Findings;
import dev.pergola.storage.bulk.Workers;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.value.ValueKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a request's vertex and edge tables into a sink. */
final class TableImport {
    private record Property(List<String> labels, String name) {}

    private record Part(ElementTable table, PropertyColumn column) {
        ValueKind kind() {
            return column.survey.type.kind();
        }
    }

    private final ImportRequest request;
    private final Findings findings;
    private final List<VertexTable> vertexTables = new ArrayList<>();
    private final List<EdgeTable> edgeTables = new ArrayList<>();

    /** Reads every header, and throws what is wrong with any. */
    TableImport(ImportRequest request, Findings findings) {
        this.request = request;
        this.findings = findings;
        IdSpaces spaces = new IdSpaces(request);
        for (VertexFile given : request.vertexFiles()) {
            InputFile file = open(given.path(), ElementKind.VERTEX);
            if (file != null) {
                vertexTables.add(new VertexTable(file, given, request, spaces));
            }
        }
        spaces.declare(vertexTables);
        boolean verticesKnown = vertexTables.size() == request.vertexFiles().size();
        for (EdgeFile given : request.edgeFiles()) {
            InputFile file = open(given.path(), ElementKind.EDGE);
            if (file != null && verticesKnown) {
                edgeTables.add(new EdgeTable(file, given, request, spaces));
            }
        }
        findings.throwErrors();
    }

    /** Edges are surveyed while vertices load. The progress runs from 0 to 1. */
    void readInto(ElementSink sink, Workers workers, ImportProgress progress) {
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

        CompletableFuture<?> edgeSurvey = workers.start(() -> survey(edgeTables, counted));
        survey(vertexTables, readingVertices);
        load(vertexTables, sink, readingVertices);
        workers.await(edgeSurvey);
        load(edgeTables, sink, readingEdges);
    }

    List<FileSummary> summaries() {
        return tables().map(ElementTable::summary).toList();
    }

    private Stream<ElementTable> tables() {
        return Stream.concat(vertexTables.stream(), edgeTables.stream());
    }

    private @Nullable InputFile open(Path path, ElementKind kind) {
        int number = findings.addFile(path.toString());
        try {
            return new InputFile(
                    path, CsvTable.open(path, request.encoding(), request.delimiter(), kind), number, findings);
        } catch (UnreadableTable fault) {
            findings.error(Findings.place(number, fault.line()), fault.problem());
            return null;
        }
    }

    private void load(List<? extends ElementTable> tables, ElementSink sink, LongConsumer moreBytesRead) {
        for (ElementTable table : tables) {
            table.load(sink, moreBytesRead);
        }
    }

    private static void survey(List<? extends ElementTable> tables, LongConsumer moreBytesRead) {
        Map<Property, List<Part>> properties = new LinkedHashMap<>();
        for (ElementTable table : tables) {
            table.survey(moreBytesRead);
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
