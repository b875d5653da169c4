package dev.pergola.query.load.document;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.ENTITY_REFERENCE;
import static javax.xml.stream.XMLStreamConstants.SPACE;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.pergola.query.format.ExportedIndexes;
import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.load.table.Column.Role;
import dev.pergola.query.load.table.Source;
import dev.pergola.query.load.table.Table.Layout;
import dev.pergola.query.load.table.TemporaryFiles;
import dev.pergola.query.load.table.UnreadableTable;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import javax.xml.stream.Location;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads GraphML, with labels as TinkerPop and Neo4j write them. Nested graphs are flattened. */
public final class GraphMl {
    static final String EXPORT_NAMESPACE = "urn:pergola";

    private final XMLStreamReader xml;
    private final BoundedText text;
    private final GraphSpool spool;
    private final Remarks remarks = new Remarks();
    private final Map<String, GraphMlKey> keys = new HashMap<>();
    private final List<GraphMlKey> keysWithDefaults = new ArrayList<>();
    private final StringBuilder content = new StringBuilder();
    private boolean export;
    private boolean undirected;
    private int graphs;
    private long line;
    /** The table whose row is open. */
    private @Nullable RowSpool rows;

    private boolean edge;
    /** What an attribute gives as the open row's labels, if its data give none. */
    private @Nullable String labelAttribute;

    private GraphMl(XMLStreamReader xml, BoundedText text, GraphSpool spool) {
        this.xml = xml;
        this.text = text;
        this.spool = spool;
    }

    public static Document read(Source source, TemporaryFiles temporary, LongConsumer moreBytesRead) {
        try (GraphSpool spool = new GraphSpool(temporary)) {
            return XmlText.read(source, moreBytesRead, (xml, text) -> new GraphMl(xml, text, spool).read());
        }
    }

    private Document read() throws XMLStreamException {
        int event = next();
        while (event != START_ELEMENT) {
            event = next();
        }
        if (!xml.getLocalName().equals("graphml")) {
            throw UnreadableTable.foreign(
                    xml.getLocation().getLineNumber(),
                    "this XML is not GraphML: it starts with <" + xml.getLocalName() + ">. Export it as GraphML.");
        }
        export = xml.getAttributeValue(EXPORT_NAMESPACE, "version") != null;
        String indexes = xml.getAttributeValue(EXPORT_NAMESPACE, ExportedIndexes.FIELD);
        if (export) {
            text.allowExportedRecords();
        }
        while (xml.hasNext()) {
            event = next();
            if (event == START_ELEMENT) {
                start(xml.getLocalName());
            } else if (event == END_ELEMENT) {
                endRow();
            }
        }
        if (!export && !GraphSpool.isUsed(spool.edges, GraphSpool.LABELS)) {
            spool.edges.columns.stream()
                    .filter(column -> column.name().equalsIgnoreCase("label"))
                    .findFirst()
                    .ifPresent(column -> spool.edges.setRole(column.position(), Role.PLAIN_LABEL));
        }
        return new Document(
                spool.finish(Layout.GRAPHML, export, false),
                true,
                remarks.all(),
                indexes == null ? null : JsonValueReader.PLAIN.readOrText(indexes, "The indexes"));
    }

    /** Reads an element to its end, unless it is a graph, a node or an edge. */
    private void start(String name) throws XMLStreamException {
        RowSpool open = rows;
        if (open != null && name.equals("data")) {
            put(open, key(attribute("key")), content());
            return;
        }
        Location at = xml.getLocation();
        line = at.getLineNumber();
        text.restart(line);
        switch (name) {
            case "key" -> declare();
            case "graph" -> startGraph();
            case "node", "edge" -> startRow(name.equals("edge"), at);
            case "data" -> skip("a graph's own " + Literals.show(key(attribute("key")).name));
            default -> skip("<" + name + ">");
        }
    }

    private void declare() throws XMLStreamException {
        GraphMlKey key = GraphMlKey.of(xml, export);
        keys.put(key.id, key);
        for (int event = next(); event != END_ELEMENT; event = next()) {
            if (event == START_ELEMENT && xml.getLocalName().equals("default")) {
                key.defaultText = content();
                keysWithDefaults.add(key);
            } else if (event == START_ELEMENT) {
                skip("<" + xml.getLocalName() + ">");
            }
        }
    }

    /** A node's own data come before its graph, so its row is complete. */
    private void startGraph() {
        endRow();
        if (graphs++ > 0) {
            remarks.add(line, "the nodes and edges of this further graph join those of the first");
        }
        if (!undirected && "undirected".equals(attribute("edgedefault"))) {
            undirected = true;
            remarks.undirected(line);
        }
    }

    private void startRow(boolean isEdge, Location at) {
        endRow();
        RowSpool row = isEdge ? spool.edges : spool.vertices;
        row.begin(line, at.getColumnNumber());
        rows = row;
        edge = isEdge;
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            String name = xml.getAttributeLocalName(i);
            String value = xml.getAttributeValue(i);
            if (name.equals("id")) {
                if (!(edge && export)) {
                    GraphSpool.putKeyed(row, GraphSpool.ID, RowSpool.TEXT, value);
                }
            } else if (edge && (name.equals("source") || name.equals("target"))) {
                row.put(name.equals("source") ? GraphSpool.SOURCE : GraphSpool.TARGET, RowSpool.TEXT, value);
            } else if (name.equals(edge ? "label" : "labels")) {
                labelAttribute = value;
            } else if (name.equals("directed") && value.equals("false")) {
                remarks.undirected(line);
            } else if (!name.equals("directed")) {
                remarks.leftOut(line, "the attribute " + name);
            }
        }
    }

    private void endRow() {
        RowSpool row = rows;
        if (row == null) {
            return;
        }
        if (labelAttribute != null && !row.has(GraphSpool.LABELS)) {
            putLabels(row, labelAttribute);
        }
        for (GraphMlKey key : keysWithDefaults) {
            if (key.isFor(edge) && !row.has(givesLabels(key, key.defaultText) ? GraphSpool.LABELS : column(row, key))) {
                put(row, key, key.defaultText);
            }
        }
        row.end();
        rows = null;
        labelAttribute = null;
    }

    private void put(RowSpool row, GraphMlKey key, @Nullable String value) {
        if (value != null && givesLabels(key, value)) {
            putLabels(row, value);
        } else if (value != null) {
            boolean asWritten = export || key.type == ValueKind.TEXT;
            row.put(
                    column(row, key),
                    asWritten ? RowSpool.QUOTED_TEXT : RowSpool.TEXT,
                    asWritten ? value : value.strip());
        }
    }

    /** Neo4j repeats an element's attribute as data, and writes a colon before each of a node's labels. */
    private boolean givesLabels(GraphMlKey key, @Nullable String value) {
        if ((export ? key.id : key.name).equals(edge ? "labelE" : "labelV")) {
            return true;
        }
        return !export
                && value != null
                && key.name.equals(edge ? "label" : "labels")
                && (value.equals(labelAttribute) || (!edge && value.startsWith(":")));
    }

    private void putLabels(RowSpool row, String value) {
        if (export) {
            GraphSpool.putKeyed(row, GraphSpool.LABELS, RowSpool.QUOTED_TEXT, value);
            return;
        }
        String labels = value.strip();
        String separator = labels.startsWith(":") ? ":" : "::";
        GraphSpool.putKeyed(
                row, GraphSpool.LABELS, RowSpool.VALUE, edge ? labels : List.of(labels.split(separator, -1)));
    }

    private int column(RowSpool row, GraphMlKey key) {
        if (edge && key.edgeColumn < 0) {
            key.edgeColumn = row.addColumn(key.name, Role.PROPERTY, key.type);
        } else if (!edge && key.vertexColumn < 0) {
            key.vertexColumn = row.addColumn(key.name, Role.PROPERTY, key.type);
        }
        return edge ? key.edgeColumn : key.vertexColumn;
    }

    /** A key that was never declared names its property. */
    private GraphMlKey key(@Nullable String id) {
        return keys.computeIfAbsent(id == null ? "" : id, name -> new GraphMlKey(name, name, null, "all"));
    }

    /** The current element's text, or null if it holds elements, as drawing programs' data do. */
    private @Nullable String content() throws XMLStreamException {
        boolean markup = false;
        content.setLength(0);
        for (int event = next(); event != END_ELEMENT; event = next()) {
            if (event == CHARACTERS || event == CDATA || event == SPACE) {
                content.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            } else if (event == START_ELEMENT) {
                markup = true;
                skip("<" + xml.getLocalName() + "> with the data around it");
            }
        }
        return markup ? null : content.toString();
    }

    private void skip(String what) throws XMLStreamException {
        remarks.leftOut(xml.getLocation().getLineNumber(), what);
        for (int depth = 1; depth > 0; ) {
            int event = next();
            text.restart(line);
            depth += event == START_ELEMENT ? 1 : event == END_ELEMENT ? -1 : 0;
        }
    }

    private @Nullable String attribute(String name) {
        return xml.getAttributeValue(null, name);
    }

    private int next() throws XMLStreamException {
        int event = xml.next();
        if (event == ENTITY_REFERENCE) {
            throw new UnreadableTable(
                    xml.getLocation().getLineNumber(),
                    "the entity &" + xml.getLocalName() + "; is not one of XML's own, and no others are read. Write"
                            + " its text in its place.");
        }
        return event;
    }
}
