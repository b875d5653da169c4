package dev.pergola.query.load.document;

import dev.pergola.query.format.JsonValueReader;
import dev.pergola.query.load.table.Column;
import dev.pergola.storage.value.ValueKind;
import java.util.Objects;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** What a GraphML file declares about one kind of {@code <data>}, and the column that this has in each table. */
final class GraphMlKey {
    final String id;
    final String name;
    final @Nullable ValueKind type;
    /** The elements that it is for: {@code node}, {@code edge}, {@code all} or another. */
    final String domain;

    @Nullable
    String defaultText;

    int vertexColumn = -1;
    int edgeColumn = -1;

    GraphMlKey(String id, String name, @Nullable ValueKind type, String domain) {
        this.id = id;
        this.name = name;
        this.type = type;
        this.domain = domain;
    }

    /** Reads the attributes of a {@code <key>}. Neo4j marks a list, which it writes as JSON; without a type, the values tell. */
    static GraphMlKey of(XMLStreamReader xml, boolean export) {
        String id = Objects.requireNonNullElse(xml.getAttributeValue(null, "id"), "");
        String name = Objects.requireNonNullElse(xml.getAttributeValue(null, "attr.name"), id);
        if (export
                && name.startsWith("\"")
                && JsonValueReader.PLAIN.readOrText(name, "A name") instanceof String spelled) {
            name = spelled;
        }
        String type = xml.getAttributeValue(GraphMl.EXPORT_NAMESPACE, "type");
        if (type == null) {
            type = xml.getAttributeValue(null, "attr.list") != null ? "json" : xml.getAttributeValue(null, "attr.type");
        }
        return new GraphMlKey(
                id,
                name,
                type == null ? null : Column.type(type),
                Objects.requireNonNullElse(xml.getAttributeValue(null, "for"), "all"));
    }

    boolean isFor(boolean edge) {
        return domain.equals("all") || domain.equals(edge ? "edge" : "node");
    }
}
