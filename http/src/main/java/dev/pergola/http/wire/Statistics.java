package dev.pergola.http.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.pergola.Summary;
import dev.pergola.query.budget.Counters;
import dev.pergola.query.format.JsonValueWriter;
import dev.pergola.storage.model.ChangeCounts;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;

/** The object {@code stats}, with which every whole reply ends. */
public final class Statistics {
    private static final double NANOS_PER_MILLI = 1e6;

    private record Field(SerializedString name, Function<Summary, Object> value) {
        Field(String name, Function<Summary, Object> value) {
            this(new SerializedString(name), value);
        }
    }

    private static final List<Field> FIELDS = List.of(
            new Field("verticesCreated", summary -> summary.changes().verticesCreated()),
            new Field("verticesChanged", summary -> summary.changes().verticesChanged()),
            new Field("verticesDeleted", summary -> summary.changes().verticesDeleted()),
            new Field("edgesCreated", summary -> summary.changes().edgesCreated()),
            new Field("edgesChanged", summary -> summary.changes().edgesChanged()),
            new Field("edgesDeleted", summary -> summary.changes().edgesDeleted()),
            new Field("rowsInserted", summary -> summary.changes().rowsInserted()),
            new Field("rowsUpdated", summary -> summary.changes().rowsUpdated()),
            new Field("rowsDeleted", summary -> summary.changes().rowsDeleted()),
            new Field("rows", summary -> summary.counters().rows()),
            new Field("candidates", summary -> summary.counters().candidates()),
            new Field("expandedEdges", summary -> summary.counters().expandedEdges()),
            new Field("visitedVertices", summary -> summary.counters().visitedVertices()),
            new Field("peakFrontier", summary -> summary.counters().peakFrontier()),
            new Field("paths", summary -> summary.counters().paths()),
            new Field("peakMemoryBytes", summary -> summary.counters().peakMemoryBytes()),
            new Field("elapsedMs", summary -> summary.counters().elapsedNanos() / NANOS_PER_MILLI),
            new Field("sequence", summary -> summary.sequence()),
            new Field("replayed", summary -> summary.replayed()));

    /** The last fields of every reply to statements or writes. */
    static final Schema ENDING = Schema.object()
            .field("warnings", Schema.TEXT.list(), "What may not have been meant.")
            .field("stats", schema(), "What was changed and used.")
            .optional("replayed", Schema.BOOLEAN, "Present if the request ID had been committed before.");

    private Statistics() {}

    /** Writes the fields of {@link #ENDING} into an open object. */
    static void writeEnding(Summary summary, JsonGenerator json) throws IOException {
        JsonValueWriter.PLAIN.writeField(json, "warnings", summary.warnings());
        json.writeFieldName("stats");
        write(summary, json);
        if (summary.replayed()) {
            json.writeBooleanField("replayed", true);
        }
    }

    /** With no map between, since this is most of a short query's reply. */
    static void write(Summary summary, JsonGenerator json) throws IOException {
        json.writeStartObject();
        for (Field field : FIELDS) {
            json.writeFieldName(field.name());
            JsonValueWriter.PLAIN.write(json, field.value().apply(summary));
        }
        json.writeEndObject();
    }

    /** Reads it, and the warnings beside it, from the object that holds both. */
    public static Summary read(JsonObject reply) {
        JsonObject stats = reply.object("stats");
        return new Summary(
                new ChangeCounts(
                        stats.integer("verticesCreated"),
                        stats.integer("verticesChanged"),
                        stats.integer("verticesDeleted"),
                        stats.integer("edgesCreated"),
                        stats.integer("edgesChanged"),
                        stats.integer("edgesDeleted"),
                        stats.integer("rowsInserted"),
                        stats.integer("rowsUpdated"),
                        stats.integer("rowsDeleted")),
                reply.texts("warnings"),
                new Counters(
                        stats.integer("rows"),
                        stats.integer("candidates"),
                        stats.integer("expandedEdges"),
                        stats.integer("visitedVertices"),
                        stats.integer("peakFrontier"),
                        stats.integer("paths"),
                        stats.integer("peakMemoryBytes"),
                        Math.round(stats.real("elapsedMs") * NANOS_PER_MILLI)),
                stats.integer("sequence"),
                Objects.equals(stats.fields().get("replayed"), true));
    }

    private static Schema schema() {
        Schema stats = Schema.object("Statistics");
        Summary sample = new Summary(ChangeCounts.NONE, List.of(), Counters.NONE, 0, false);
        for (Field field : FIELDS) {
            String name = field.name().getValue();
            Object value = field.value().apply(sample);
            Schema kind =
                    value instanceof Long ? Schema.INTEGER : value instanceof Double ? Schema.NUMBER : Schema.BOOLEAN;
            stats = stats.field(name, kind, name.replaceAll("[A-Z]", " $0").toLowerCase(Locale.ROOT));
        }
        return stats;
    }
}
