package dev.pergola.http.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.pergola.operations.Progress;
import dev.pergola.query.format.JsonValueWriter;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.query.load.ImportSummary.ColumnSummary;
import dev.pergola.query.load.ImportSummary.FileSummary;
import java.io.IOException;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The lines that an import's reply has beside those of any {@link Operation}: its rejected rows, and its summary. */
public final class ImportReply {
    private static final String REJECTS = "rejects";
    private static final String WAITING = "waiting";

    private ImportReply() {}

    /** A line of progress, after which the import waits for its client. */
    public static byte[] waitingLine(String stage, double fraction) {
        return Operation.line(json -> {
            Operation.writeProgress(stage, fraction, json);
            json.writeBooleanField(WAITING, true);
        });
    }

    /** A piece of the rejects file, in base64. */
    public static byte[] rejectsLine(byte[] piece) {
        return Operation.line(json -> json.writeBinaryField(REJECTS, piece));
    }

    public static byte[] lastLine(ImportSummary summary) {
        return Operation.line(json -> {
            json.writeBooleanField("done", true);
            json.writeStringField("outcome", summary.outcome().name().toLowerCase(Locale.ROOT));
            json.writeNumberField("vertices", summary.vertices());
            json.writeNumberField("storedVertices", summary.storedVertices());
            json.writeNumberField("edges", summary.edges());
            JsonValueWriter.PLAIN.writeField(json, "verticesByLabel", summary.verticesByLabel());
            JsonValueWriter.PLAIN.writeField(json, "edgesByLabel", summary.edgesByLabel());
            JsonValueWriter.PLAIN.writeField(json, "rowsByTable", summary.rowsByTable());
            json.writeArrayFieldStart("files");
            for (FileSummary file : summary.files()) {
                writeFile(file, json);
            }
            json.writeEndArray();
            JsonValueWriter.PLAIN.writeField(json, "warnings", summary.warnings());
        });
    }

    /** Returns the summary or throws the error, if the line is the last. Otherwise it passes on what the line holds. */
    public static Optional<ImportSummary> read(
            String line, Progress progress, Consumer<byte[]> rejects, Runnable proceed) {
        JsonObject fields = Operation.parse(line, progress);
        if (fields.has(REJECTS)) {
            rejects.accept(Base64.getDecoder().decode(fields.text(REJECTS)));
        } else if (fields.has(WAITING)) {
            proceed.run();
        }
        return !fields.has("done")
                ? Optional.empty()
                : Optional.of(new ImportSummary(
                        ImportSummary.Outcome.valueOf(fields.text("outcome").toUpperCase(Locale.ROOT)),
                        fields.integer("vertices"),
                        fields.integer("storedVertices"),
                        fields.integer("edges"),
                        counts(fields.object("verticesByLabel")),
                        counts(fields.object("edgesByLabel")),
                        counts(fields.object("rowsByTable")),
                        fields.objects("files").stream()
                                .map(ImportReply::readFile)
                                .toList(),
                        fields.texts("warnings")));
    }

    private static void writeFile(FileSummary file, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("file", file.file());
        json.writeNumberField("rows", file.rows());
        json.writeArrayFieldStart("columns");
        for (ColumnSummary column : file.columns()) {
            json.writeStartObject();
            json.writeStringField("name", column.name());
            json.writeStringField("type", column.type());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static FileSummary readFile(JsonObject file) {
        return new FileSummary(
                file.text("file"),
                file.integer("rows"),
                file.objects("columns").stream()
                        .map(column -> new ColumnSummary(column.text("name"), column.text("type")))
                        .toList());
    }

    private static Map<String, Long> counts(JsonObject byLabel) {
        Map<String, Long> counts = new LinkedHashMap<>();
        byLabel.fields().keySet().forEach(label -> counts.put(label, byLabel.integer(label)));
        return Collections.unmodifiableMap(counts);
    }
}
