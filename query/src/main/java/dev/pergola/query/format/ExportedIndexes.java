package dev.pergola.query.format;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.IndexRequest;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.SearchOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A graph's indexes as the JSON value that every export carries. */
public final class ExportedIndexes {
    /** Its name in a JSON or GraphML export. */
    public static final String FIELD = "indexes";

    /** Its file in a CSV export. */
    public static final String FILE = "pergola-indexes.json";

    private ExportedIndexes() {}

    public static List<Map<String, Object>> describe(Schema schema) {
        return schema.allIndexes().stream()
                .filter(index -> index.state() == IndexDefinition.State.READY)
                .map(index -> describe(IndexRequest.of(index, schema)))
                .toList();
    }

    /** Throws {@code invalid_argument} for a value that {@link #describe} does not give. */
    public static List<IndexRequest> read(@Nullable Object described) {
        if (!(described instanceof List<?> indexes)) {
            throw malformed();
        }
        return indexes.stream().map(ExportedIndexes::readOne).toList();
    }

    private static Map<String, Object> describe(IndexRequest index) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("name", index.name());
        fields.put("on", index.kind() == ElementKind.VERTEX ? "vertex" : "edge");
        fields.put("label", index.label().text());
        fields.put(
                "properties",
                index.properties().stream().map(IndexRequest.Name::text).toList());
        fields.put("unique", index.unique());
        SearchOptions search = index.search();
        if (search != null) {
            fields.put("type", search.type());
            fields.put("options", search.toMap());
        }
        return fields;
    }

    private static IndexRequest readOne(@Nullable Object described) {
        if (described instanceof Map<?, ?> fields
                && fields.get("on") instanceof String on
                && (on.equals("vertex") || on.equals("edge"))
                && fields.get("properties") instanceof List<?> properties
                && !properties.isEmpty()
                && fields.get("unique") instanceof Boolean unique) {
            return new IndexRequest(
                    name(fields.get("name")).text(),
                    on.equals("vertex") ? ElementKind.VERTEX : ElementKind.EDGE,
                    name(fields.get("label")),
                    properties.stream().map(ExportedIndexes::name).toList(),
                    unique,
                    searchOptions(fields, on.equals("vertex") && !unique, properties.size()));
        }
        throw malformed();
    }

    private static @Nullable SearchOptions searchOptions(Map<?, ?> fields, boolean allowed, int properties) {
        Object type = fields.get("type");
        if (type == null) {
            return null;
        } else if (allowed
                && fields.get("options") instanceof Map<?, ?> options
                && (type.equals(SearchOptions.Text.TYPE)
                        || (type.equals(SearchOptions.Vectors.TYPE) && properties == 1))) {
            return SearchOptions.of((String) type, options);
        }
        throw malformed();
    }

    private static IndexRequest.Name name(@Nullable Object value) {
        if (!(value instanceof String text)) {
            throw malformed();
        }
        NameTable.checkName(text);
        return new IndexRequest.Name(text, true);
    }

    private static CodedException malformed() {
        return new CodedException(
                ErrorCode.INVALID_ARGUMENT,
                "the indexes must be a list of objects with name, on (vertex or edge), label, properties and unique.");
    }
}
