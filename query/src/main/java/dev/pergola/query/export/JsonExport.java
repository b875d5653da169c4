package dev.pergola.query.export;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import dev.pergola.query.format.ExportedIndexes;
import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueWriter;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import java.io.IOException;
import java.io.OutputStream;

/** One JSON object with {@code nodes} and {@code relationships}, an element to a line. */
final class JsonExport {
    private JsonExport() {}

    static void write(ElementWalk walk, OutputStream target) throws IOException {
        try (JsonGenerator json = Json.generator(target)) {
            json.setPrettyPrinter(new ElementPerLine());
            json.writeStartObject();
            json.writeNumberField("pergola", 1);
            JsonValueWriter.EXACT.writeField(json, ExportedIndexes.FIELD, ExportedIndexes.describe(walk.schema));
            json.writeArrayFieldStart("nodes");
            walk.all(ElementKind.VERTEX, vertex -> {
                json.writeStartObject();
                json.writeNumberField("id", vertex.id());
                JsonValueWriter.EXACT.writeField(json, "labels", walk.labelsOf(vertex));
                finish(vertex, walk.schema, json);
            });
            json.writeEndArray();
            json.writeArrayFieldStart("relationships");
            walk.all(ElementKind.EDGE, element -> {
                EdgeRecord edge = (EdgeRecord) element;
                json.writeStartObject();
                json.writeNumberField("source", edge.source());
                json.writeNumberField("target", edge.target());
                json.writeStringField(
                        "label", walk.schema.labels(ElementKind.EDGE).name(edge.label()));
                finish(edge, walk.schema, json);
            });
            json.writeEndArray();
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    private static void finish(ElementRecord element, Schema names, JsonGenerator json) throws IOException {
        PropertyMap properties = element.properties();
        json.writeObjectFieldStart("properties");
        for (int i = 0; i < properties.size(); i++) {
            JsonValueWriter.EXACT.writeField(json, names.properties().name(properties.idAt(i)), properties.valueAt(i));
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    /** Breaks the line before each object in the document's arrays. */
    private static final class ElementPerLine extends MinimalPrettyPrinter {
        private static final long serialVersionUID = 1;
        private static final int DEPTH_OF_ELEMENTS = 3;

        @Override
        public void writeStartObject(JsonGenerator json) throws IOException {
            if (json.getOutputContext().getNestingDepth() == DEPTH_OF_ELEMENTS) {
                json.writeRaw('\n');
            }
            super.writeStartObject(json);
        }
    }
}
