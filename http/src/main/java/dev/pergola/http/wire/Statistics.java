package dev.pergola.http.wire;

import dev.pergola.Summary;
import dev.pergola.query.budget.Counters;
import dev.pergola.storage.model.ChangeCounts;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The object {@code stats}, with which every whole reply ends. */
public final class Statistics {
    private static final double NANOS_PER_MILLI = 1e6;

    /** The last fields of every reply to statements or writes. */
    static final Schema ENDING = Schema.object()
            .field("warnings", Schema.TEXT.list(), "What may not have been meant.")
            .field("stats", schema(), "What was changed and used.")
            .optional("replayed", Schema.BOOLEAN, "Present if the request ID had been committed before.");

    private Statistics() {}

    /** Adds the fields of {@link #ENDING} to a reply. */
    static Document ending(Document reply, Summary summary) {
        return reply.with("warnings", summary.warnings())
                .with("stats", of(summary))
                .with("replayed", summary.replayed() ? true : null);
    }

    static Document of(Summary summary) {
        ChangeCounts changes = summary.changes();
        Counters counters = summary.counters();
        return new Document()
                .with("verticesCreated", changes.verticesCreated())
                .with("verticesChanged", changes.verticesChanged())
                .with("verticesDeleted", changes.verticesDeleted())
                .with("edgesCreated", changes.edgesCreated())
                .with("edgesChanged", changes.edgesChanged())
                .with("edgesDeleted", changes.edgesDeleted())
                .with("rowsInserted", changes.rowsInserted())
                .with("rowsUpdated", changes.rowsUpdated())
                .with("rowsDeleted", changes.rowsDeleted())
                .with("rows", counters.rows())
                .with("candidates", counters.candidates())
                .with("expandedEdges", counters.expandedEdges())
                .with("visitedVertices", counters.visitedVertices())
                .with("peakFrontier", counters.peakFrontier())
                .with("paths", counters.paths())
                .with("peakMemoryBytes", counters.peakMemoryBytes())
                .with("elapsedMs", counters.elapsedNanos() / NANOS_PER_MILLI)
                .with("sequence", summary.sequence())
                .with("replayed", summary.replayed());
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
        for (Map.Entry<String, @Nullable Object> field : of(new Summary(
                        ChangeCounts.NONE, List.of(), Counters.NONE, 0, false))
                .entrySet()) {
            Schema kind = field.getValue() instanceof Long
                    ? Schema.INTEGER
                    : field.getValue() instanceof Double ? Schema.NUMBER : Schema.BOOLEAN;
            stats = stats.field(
                    field.getKey(),
                    kind,
                    field.getKey().replaceAll("[A-Z]", " $0").toLowerCase(Locale.ROOT));
        }
        return stats;
    }
}
