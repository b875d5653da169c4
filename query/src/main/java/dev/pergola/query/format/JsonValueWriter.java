package dev.pergola.query.format;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.Vertex;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes values as JSON. Floats always have a point or an exponent, and those that are not finite are strings. */
public enum JsonValueWriter {
    /** For results: dates, date-times and blobs are strings, and decimals are numbers with all their digits. */
    PLAIN,
    /** For parameters: dates, date-times, decimals and blobs carry the tags that {@link JsonValueReader} knows them by. */
    TAGGED,
    /** For exports and the client: elements, paths and floats that are not finite are tagged too, and a map's key that starts with $ gets one more. */
    EXACT;

    public static final String VERTEX_TAG = "$vertex";
    public static final String EDGE_TAG = "$edge";
    public static final String PATH_TAG = "$path";

    static final String DATETIME_TAG = "$datetime";
    static final String DATE_TAG = "$date";
    static final String TIME_TAG = "$time";
    static final String DECIMAL_TAG = "$decimal";
    static final String BLOB_TAG = "$blob";
    static final String FLOAT_TAG = "$float";

    public void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value == null) {
            json.writeNull();
            return;
        }
        switch (ValueKind.of(value)) {
            case NULL -> json.writeNull();
            case BOOLEAN -> json.writeBoolean((Boolean) value);
            case INTEGER -> json.writeNumber((long) (Long) value);
            case FLOAT -> writeFloat(json, (Double) value);
            case TEXT -> json.writeString((String) value);
            case DATETIME -> writeTagged(json, DATETIME_TAG, value);
            case DATE -> writeTagged(json, DATE_TAG, value);
            case TIME -> writeTagged(json, TIME_TAG, CellText.of(value));
            case DECIMAL -> writeDecimal(json, CellText.of(value));
            case BLOB -> writeTagged(json, BLOB_TAG, value);
            case LIST -> writeList(json, (List<?>) value);
            case MAP -> writeMap(json, (Map<?, ?>) value);
            case VERTEX -> writeElement(json, VERTEX_TAG, inner -> writeVertex(inner, (Vertex) value));
            case EDGE -> writeElement(json, EDGE_TAG, inner -> writeEdge(inner, (Edge) value));
            case PATH -> writeElement(json, PATH_TAG, inner -> writePath(inner, (GraphPath) value));
        }
    }

    public void writeField(JsonGenerator json, String name, @Nullable Object value) throws IOException {
        json.writeFieldName(name);
        write(json, value);
    }

    private void writeTagged(JsonGenerator json, String tag, Object value) throws IOException {
        if (this == PLAIN) {
            json.writeString(value.toString());
        } else {
            json.writeStartObject();
            json.writeStringField(tag, value.toString());
            json.writeEndObject();
        }
    }

    private void writeDecimal(JsonGenerator json, String digits) throws IOException {
        if (this == PLAIN) {
            json.writeNumber(digits);
        } else {
            writeTagged(json, DECIMAL_TAG, digits);
        }
    }

    private void writeFloat(JsonGenerator json, double number) throws IOException {
        if (this == EXACT && !Double.isFinite(number)) {
            writeTagged(json, FLOAT_TAG, number);
        } else {
            json.writeNumber(number);
        }
    }

    private void writeList(JsonGenerator json, List<?> list) throws IOException {
        json.writeStartArray();
        for (Object item : list) {
            write(json, item);
        }
        json.writeEndArray();
    }

    private void writeMap(JsonGenerator json, Map<?, ?> map) throws IOException {
        json.writeStartObject();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            String key = (String) entry.getKey();
            writeField(json, this == EXACT && key.startsWith("$") ? "$" + key : key, entry.getValue());
        }
        json.writeEndObject();
    }

    private void writeElement(JsonGenerator json, String tag, Json.Content element) throws IOException {
        if (this == EXACT) {
            json.writeStartObject();
            json.writeFieldName(tag);
            element.writeTo(json);
            json.writeEndObject();
        } else {
            element.writeTo(json);
        }
    }

    private void writeVertex(JsonGenerator json, Vertex vertex) throws IOException {
        json.writeStartObject();
        json.writeNumberField("id", vertex.id());
        writeField(json, "labels", vertex.labels());
        writeField(json, "properties", vertex.properties());
        json.writeNumberField("version", vertex.version());
        json.writeEndObject();
    }

    private void writeEdge(JsonGenerator json, Edge edge) throws IOException {
        json.writeStartObject();
        json.writeNumberField("id", edge.id());
        json.writeStringField("label", edge.label());
        json.writeNumberField("source", edge.source());
        json.writeNumberField("target", edge.target());
        writeField(json, "properties", edge.properties());
        json.writeNumberField("version", edge.version());
        json.writeEndObject();
    }

    private void writePath(JsonGenerator json, GraphPath path) throws IOException {
        json.writeStartObject();
        writeField(json, "vertices", path.vertices());
        writeField(json, "edges", path.edges());
        json.writeEndObject();
    }
}
