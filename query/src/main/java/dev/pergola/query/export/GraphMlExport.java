package dev.pergola.query.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pergola.query.format.ExportedIndexes;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * GraphML with labels as TinkerPop writes them. A property has a key for each type that it holds, and attributes in
 * Pergola's namespace say what GraphML's own types cannot.
 */
final class GraphMlExport {
    private static final String PREFIX = "pergola";
    private static final String NAMESPACE = "urn:pergola";
    private static final int BUFFER_CHARS = 1 << 16;

    private record Key(ElementKind kind, int property, ExportType type) {}

    private final ElementWalk walk;
    private final XMLStreamWriter xml;
    private final Map<Key, String> keyIds = new LinkedHashMap<>();

    private GraphMlExport(ElementWalk walk, XMLStreamWriter xml) {
        this.walk = walk;
        this.xml = xml;
    }

    static void write(ElementWalk walk, OutputStream target) throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(target, UTF_8), BUFFER_CHARS);
        try {
            new GraphMlExport(walk, XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).write();
        } catch (XMLStreamException e) {
            throw failure(e);
        }
    }

    private void write() throws IOException, XMLStreamException {
        for (ElementKind kind : ElementKind.values()) {
            walk.all(kind, this::addKeys);
        }
        xml.writeStartDocument("UTF-8", "1.0");
        startLine("graphml");
        xml.writeDefaultNamespace("http://graphml.graphdrawing.org/xmlns");
        xml.writeNamespace(PREFIX, NAMESPACE);
        xml.writeAttribute(PREFIX, NAMESPACE, "version", "1");
        xml.writeAttribute(
                PREFIX, NAMESPACE, ExportedIndexes.FIELD, ExportText.json(ExportedIndexes.describe(walk.schema)));
        for (ElementKind kind : ElementKind.values()) {
            declare(labelKey(kind), kind, labelKey(kind), ExportType.STRING);
        }
        for (Map.Entry<Key, String> entry : keyIds.entrySet()) {
            Key key = entry.getKey();
            declare(entry.getValue(), key.kind(), walk.schema.properties().name(key.property()), key.type());
        }
        startLine("graph");
        xml.writeAttribute("edgedefault", "directed");
        for (ElementKind kind : ElementKind.values()) {
            walk.all(kind, element -> {
                try {
                    write(element);
                } catch (XMLStreamException e) {
                    throw failure(e);
                }
            });
        }
        xml.writeCharacters("\n");
        xml.writeEndDocument();
        xml.writeCharacters("\n");
        xml.flush();
    }

    private void addKeys(ElementRecord element) {
        for (int i = 0; i < element.properties().size(); i++) {
            keyIds.computeIfAbsent(keyOf(element, i), key -> "d" + keyIds.size());
        }
    }

    private static Key keyOf(ElementRecord element, int position) {
        Object value = element.properties().valueAt(position);
        boolean needsEscapes = value instanceof String text && !ExportText.fitsXml(text);
        return new Key(
                element.kind(),
                element.properties().idAt(position),
                needsEscapes ? ExportType.JSON : ExportType.of(value));
    }

    private void declare(String id, ElementKind kind, String name, ExportType type) throws XMLStreamException {
        boolean ownType = type == ExportType.DATETIME || type == ExportType.BLOB || type == ExportType.JSON;
        xml.writeCharacters("\n");
        xml.writeEmptyElement("key");
        xml.writeAttribute("id", id);
        xml.writeAttribute("for", tag(kind));
        xml.writeAttribute(
                "attr.name", ExportText.isPlain(name) && !name.startsWith("\"") ? name : ExportText.json(name));
        xml.writeAttribute("attr.type", (ownType ? ExportType.STRING : type).word());
        if (ownType) {
            xml.writeAttribute(PREFIX, NAMESPACE, "type", type.word());
        }
    }

    private void write(ElementRecord element) throws XMLStreamException {
        startLine(tag(element.kind()));
        if (element instanceof EdgeRecord edge) {
            xml.writeAttribute("source", Long.toString(edge.source()));
            xml.writeAttribute("target", Long.toString(edge.target()));
        } else {
            xml.writeAttribute("id", Long.toString(element.id()));
        }
        if (!element.labels().isEmpty()) {
            writeData(labelKey(element.kind()), ExportText.labels(walk.labelsOf(element)));
        }
        for (int i = 0; i < element.properties().size(); i++) {
            Key key = keyOf(element, i);
            writeData(
                    requireNonNull(keyIds.get(key)),
                    key.type().text(element.properties().valueAt(i)));
        }
        xml.writeEndElement();
    }

    private void writeData(String key, String text) throws XMLStreamException {
        xml.writeStartElement("data");
        xml.writeAttribute("key", key);
        xml.writeCharacters(text);
        xml.writeEndElement();
    }

    private void startLine(String tag) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(tag);
    }

    private static String tag(ElementKind kind) {
        return kind == ElementKind.VERTEX ? "node" : "edge";
    }

    private static String labelKey(ElementKind kind) {
        return kind == ElementKind.VERTEX ? "labelV" : "labelE";
    }

    private static IOException failure(XMLStreamException e) {
        return e.getCause() instanceof IOException cause ? cause : new IOException(e);
    }
}
