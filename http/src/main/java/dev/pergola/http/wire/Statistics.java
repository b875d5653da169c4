package dev.pergola.http.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.pergola.Summary;
import dev.pergola.query.budget.Counters;
import dev.pergola.storage.model.ChangeCounts;
import java.io.IOException;
import java.util.Objects;

/** The object {@code stats}, with which every whole reply ends. */
final class Statistics {
    private static final double NANOS_PER_MILLI = 1e6;

    private Statistics() {}

    static void write(JsonGenerator json, Summary summary) throws IOException {
        ChangeCounts changes = summary.changes();
        Counters counters = summary.counters();
        json.writeStartObject();
        json.writeNumberField("verticesCreated", changes.verticesCreated());
        json.writeNumberField("verticesChanged", changes.verticesChanged());
        json.writeNumberField("verticesDeleted", changes.verticesDeleted());
        json.writeNumberField("edgesCreated", changes.edgesCreated());
        json.writeNumberField("edgesChanged", changes.edgesChanged());
        json.writeNumberField("edgesDeleted", changes.edgesDeleted());
        json.writeNumberField("rowsInserted", changes.rowsInserted());
        json.writeNumberField("rowsUpdated", changes.rowsUpdated());
        json.writeNumberField("rowsDeleted", changes.rowsDeleted());
        json.writeNumberField("rows", counters.rows());
        json.writeNumberField("expandedEdges", counters.expandedEdges());
        json.writeNumberField("visitedVertices", counters.visitedVertices());
        json.writeNumberField("peakFrontier", counters.peakFrontier());
        json.writeNumberField("paths", counters.paths());
        json.writeNumberField("peakMemoryBytes", counters.peakMemoryBytes());
        json.writeNumberField("elapsedMs", counters.elapsedNanos() / NANOS_PER_MILLI);
        json.writeNumberField("sequence", summary.sequence());
        json.writeBooleanField("replayed", summary.replayed());
        json.writeEndObject();
    }

    /** Reads it, and the warnings beside it, from the object that holds both. */
    static Summary read(JsonObject reply) {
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
                        stats.integer("expandedEdges"),
                        stats.integer("visitedVertices"),
                        stats.integer("peakFrontier"),
                        stats.integer("paths"),
                        stats.integer("peakMemoryBytes"),
                        Math.round(stats.real("elapsedMs") * NANOS_PER_MILLI)),
                stats.integer("sequence"),
                Objects.equals(stats.fields().get("replayed"), true));
    }
}
