package dev.pergola.query.load.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.pergola.query.format.ExportedIndexes;
import dev.pergola.query.load.table.Contents;
import dev.pergola.query.load.table.Source;
import dev.pergola.query.load.table.Table;
import dev.pergola.query.load.table.TemporaryFiles;
import dev.pergola.query.load.table.UnreadableTable;
import dev.pergola.storage.value.Literals;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads an object with arrays of nodes and edges, or records that each say which they are. */
public final class JsonGraph {
    private static final Set<String> VERTEX_ARRAYS = Set.of("nodes", "vertices");
    private static final Set<String> EDGE_ARRAYS = Set.of("relationships", "rels", "edges", "links");
    private static final String INNER_GRAPH = "graph";
    private static final String EXPORT_MARKER = "pergola";
    /** An object that goes on for longer than this is no single record. */
    private static final int LONGEST_RECORD_TO_TELL = 1 << 20;

    private final JsonText text;
    private final JsonParser json;
    private final Remarks remarks = new Remarks();
    private final JsonElements elements;
    private final boolean export;
    private boolean nodeLink;
    private @Nullable Object indexes;

    private JsonGraph(JsonText text, GraphSpool spool, boolean export) {
        this.text = text;
        this.json = text.json;
        this.export = export;
        this.elements = new JsonElements(spool, export, remarks);
        if (export) {
            text.readAsExport();
        }
    }

    /** With {@code lines}, the file is known to hold one record after another. */
    public static Document read(
            Source source, boolean lines, Contents wanted, TemporaryFiles temporary, LongConsumer moreBytesRead) {
        Shape shape = lines ? Shape.RECORDS : JsonText.read(source, bytes -> moreBytesRead.accept(0), JsonGraph::shape);
        while (true) {
            Shape assumed = shape;
            try (GraphSpool spool = new GraphSpool(temporary)) {
                Optional<Document> document = JsonText.read(
                        source,
                        moreBytesRead,
                        text -> new JsonGraph(text, spool, assumed == Shape.EXPORT).read(assumed, wanted));
                if (document.isPresent()) {
                    return document.get();
                }
            }
            shape = Shape.EXPORT;
        }
    }

    private enum Shape {
        RECORDS,
        GRAPH,
        EXPORT
    }

    /** A first record may have a list of links, but then it has an ID or more records follow. */
    private static Shape shape(JsonText text) throws IOException {
        JsonParser json = text.json;
        if (json.currentToken() != JsonToken.START_OBJECT) {
            return Shape.RECORDS;
        }
        boolean mayBeGraph = false;
        boolean hasId = false;
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            String name = key.toLowerCase(Locale.ROOT);
            JsonToken value = json.nextToken();
            if (key.equals(EXPORT_MARKER) && value.isNumeric()) {
                return Shape.EXPORT;
            } else if (value == JsonToken.START_ARRAY && VERTEX_ARRAYS.contains(name)) {
                return Shape.GRAPH;
            }
            hasId |= name.equals("id");
            mayBeGraph |= value.isStructStart() && (EDGE_ARRAYS.contains(name) || name.equals(INNER_GRAPH));
            for (int depth = value.isStructStart() ? 1 : 0; depth > 0; ) {
                JsonToken token = json.nextToken();
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (text.mark().getCharOffset() > LONGEST_RECORD_TO_TELL && mayBeGraph) {
                    return Shape.GRAPH;
                }
            }
        }
        return mayBeGraph && !hasId && json.nextToken() == null ? Shape.GRAPH : Shape.RECORDS;
    }

    /** Empty if the file turns out to be an export, whose marker a tool has moved from the front. */
    private Optional<Document> read(Shape shape, Contents wanted) throws IOException {
        if (shape == Shape.RECORDS) {
            text.forEachRecord(record -> elements.add(record, wanted, false));
        } else if (readSections("") && shape != Shape.EXPORT) {
            return Optional.empty();
        } else if (json.nextToken() != null) {
            throw new UnreadableTable(
                    text.mark().getLineNr(),
                    "more follows the end of the graph. If each line is a vertex or an edge, add --format ndjson.");
        }
        List<Table> tables = elements.finish(nodeLink);
        return Optional.of(new Document(tables, shape != Shape.RECORDS || tables.size() > 1, remarks.all(), indexes));
    }

    /** Says whether the object has the marker of an export. */
    private boolean readSections(String path) throws IOException {
        boolean marked = false;
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            String name = key.toLowerCase(Locale.ROOT);
            JsonToken value = json.nextToken();
            int line = text.mark().getLineNr();
            if (value == JsonToken.START_ARRAY && (VERTEX_ARRAYS.contains(name) || EDGE_ARRAYS.contains(name))) {
                nodeLink |= name.equals("links");
                Contents contents = VERTEX_ARRAYS.contains(name) ? Contents.VERTICES : Contents.EDGES;
                text.forEachItem(item -> elements.add(item, contents, true));
            } else if (value.isBoolean() && (name.equals("directed") || name.equals("multigraph"))) {
                nodeLink = true;
                if (name.equals("directed") && value == JsonToken.VALUE_FALSE) {
                    remarks.undirected(line);
                }
            } else if (value == JsonToken.START_OBJECT && name.equals(INNER_GRAPH) && path.isEmpty()) {
                readSections(key + ".");
            } else if (value.isNumeric() && key.equals(EXPORT_MARKER)) {
                marked = true;
            } else if (export && key.equals(ExportedIndexes.FIELD)) {
                indexes = text.value();
            } else if (text.skip()) {
                remarks.leftOut(line, "the key " + Literals.show(path + key));
            }
        }
        return marked;
    }
}
