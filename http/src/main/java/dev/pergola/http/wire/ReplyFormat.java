package dev.pergola.http.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.pergola.ResultBatch;
import dev.pergola.Row;
import dev.pergola.Summary;
import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueWriter;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** The two forms of a query's reply. The encodings of a result's batches, joined, are the whole reply. */
public enum ReplyFormat {
    /** One object. */
    JSON {
        @Override
        void write(JsonGenerator json, ResultBatch batch, boolean first, JsonValueWriter values) throws IOException {
            if (first) {
                json.writeRaw("{\"columns\":");
                JsonValueWriter.PLAIN.write(json, batch.columns());
                if (values == JsonValueWriter.EXACT) {
                    json.writeRaw(",\"types\":");
                    values.write(json, typeNames(batch));
                }
                json.writeRaw(",\"rows\":[");
            }
            boolean afterRow = !first;
            for (Row row : batch.rows()) {
                if (afterRow) {
                    json.writeRaw(',');
                }
                afterRow = true;
                values.write(json, row.values());
            }
            Summary summary = batch.summary();
            if (summary != null) {
                json.writeRaw("],\"warnings\":");
                JsonValueWriter.PLAIN.write(json, summary.warnings());
                json.writeRaw(",\"stats\":");
                Statistics.write(summary, json);
                json.writeRaw(summary.replayed() ? ",\"replayed\":true}\n" : "}\n");
            }
        }
    },

    /** A line for the columns, one for each row, and one for the end. {@link ReplyReader} reads them. */
    NDJSON {
        @Override
        void write(JsonGenerator json, ResultBatch batch, boolean first, JsonValueWriter values) throws IOException {
            if (first) {
                json.writeStartObject();
                JsonValueWriter.PLAIN.writeField(json, "columns", batch.columns());
                if (values == JsonValueWriter.EXACT) {
                    values.writeField(json, "types", typeNames(batch));
                }
                endLine(json);
            }
            for (Row row : batch.rows()) {
                values.write(json, row.values());
                json.writeRaw('\n');
            }
            Summary summary = batch.summary();
            if (summary != null) {
                json.writeStartObject();
                json.writeBooleanField("done", true);
                Statistics.writeEnding(summary, json);
                endLine(json);
            }
        }
    };

    public static final String NDJSON_MEDIA_TYPE = "application/x-ndjson";

    /** Of {@link #JSON}. */
    public static final Schema SCHEMA = Schema.object("Rows")
            .field("columns", Schema.TEXT.list(), "Their names. None if no statement returns rows.")
            .optional(
                    "types",
                    Schema.VALUE.list(),
                    "With exact values: each column's type as in CREATE TABLE, or null if only its values show one.")
            .field("rows", Schema.VALUE.list().list(), "A list of values for each row.")
            .and(Statistics.ENDING);

    public byte[] encode(ResultBatch batch, boolean first, Values values) {
        return Json.bytes(json -> write(json, batch, first, values.writer()));
    }

    /** The last line of an NDJSON reply that failed after its first rows were sent. */
    public static byte[] errorLine(Problem problem) {
        return Json.bytes(json -> {
            json.writeStartObject();
            json.writeFieldName("error");
            problem.writeTo(json);
            endLine(json);
        });
    }

    abstract void write(JsonGenerator json, ResultBatch batch, boolean first, JsonValueWriter values)
            throws IOException;

    private static List<String> typeNames(ResultBatch batch) {
        return batch.columnTypes().stream()
                .map(type -> Objects.toString(type, null))
                .toList();
    }

    private static void endLine(JsonGenerator json) throws IOException {
        json.writeEndObject();
        json.writeRaw('\n');
    }
}
