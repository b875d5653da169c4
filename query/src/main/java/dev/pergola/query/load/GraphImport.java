package dev.pergola.query.load;

import dev.pergola.storage.bulk.BulkLoader;
import dev.pergola.storage.bulk.BulkTarget;
import dev.pergola.storage.bulk.Findings;
import dev.pergola.storage.bulk.Workers;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.NameTable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Imports files into a new or empty graph. */
public final class GraphImport {
    /** About the part of the time that passes before the first key is written. */
    private static final double READING_SHARE = 0.5;

    private final ImportProgress listener;
    private double reached;

    private GraphImport(ImportProgress listener) {
        this.listener = listener;
    }

    /**
     * Builds the graph in the target's generation, and returns once that is durable. Faults of the input are one {@code import_error}.
     *
     * @param cancelled is asked often, from several threads; interrupting the caller cancels too
     */
    public static ImportSummary run(
            ImportRequest request, BulkTarget target, ImportProgress progress, BooleanSupplier cancelled) {
        return new GraphImport(progress).run(request, target, cancelled);
    }

    private ImportSummary run(ImportRequest request, BulkTarget target, BooleanSupplier cancelled) {
        Findings findings = new Findings();
        TableImport tables = new TableImport(request, findings);
        try (Workers workers = new Workers(cancelled);
                BulkLoader loader = new BulkLoader(target, request.memoryBytes(), findings, workers)) {
            tables.readInto(loader, workers, (stage, fraction) -> advance(stage, fraction * READING_SHARE));
            GraphHeader graph = loader.finish(
                    fraction -> advance("Writing the graph", READING_SHARE + fraction * (1 - READING_SHARE)));
            return new ImportSummary(
                    graph.vertices().total(),
                    graph.edges().total(),
                    countsByLabel(graph, ElementKind.VERTEX),
                    countsByLabel(graph, ElementKind.EDGE),
                    tables.summaries(),
                    findings.warnings());
        }
    }

    private synchronized void advance(String stage, double fraction) {
        reached = Math.max(reached, Math.min(1, fraction));
        listener.advanced(stage, reached);
    }

    private static Map<String, Long> countsByLabel(GraphHeader graph, ElementKind kind) {
        Map<String, Long> counts = new LinkedHashMap<>();
        NameTable labels = graph.schema().labels(kind);
        for (int label = 0; label < labels.size(); label++) {
            if (graph.counts(kind).withLabel(label) > 0) {
                counts.put(labels.name(label), graph.counts(kind).withLabel(label));
            }
        }
        return Collections.unmodifiableMap(counts);
    }
}
