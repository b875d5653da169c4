package dev.pergola.query.load;

import dev.pergola.query.load.ImportSummary.Outcome;
import dev.pergola.storage.bulk.BatchLoader;
import dev.pergola.storage.bulk.BulkLoader;
import dev.pergola.storage.bulk.BulkTarget;
import dev.pergola.storage.bulk.CheckingSink;
import dev.pergola.storage.bulk.Findings;
import dev.pergola.storage.bulk.ImportCounts;
import dev.pergola.storage.bulk.Workers;
import dev.pergola.storage.folder.Generation;
import dev.pergola.storage.graph.ImportDigest;
import dev.pergola.storage.graph.ImportRecord;
import dev.pergola.storage.graph.IndexRequest;
import dev.pergola.storage.graph.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One import's way from its files to a loader. Exactly one of {@link #check}, {@link #load} and {@link #stage} is
 * called; each checks the whole input first, and throws its faults as one {@code import_error}.
 */
public final class GraphImport implements AutoCloseable {
    /** The part of a staged import's progress that {@link #stage} covers. The rest is its caller's. */
    public static final double STAGED = 0.2;

    /** About the part of a bulk load's time that passes before the first key is written. */
    private static final double READ_BEFORE_LOAD = 0.5;

    private static final double READ_BEFORE_STAGING = 0.15;

    private final ImportRequest request;
    private final ImportProgress listener;
    private final Findings findings = new Findings();
    private final OpenRequest open;
    private final Workers workers;
    private @Nullable TableImport tables;
    private @Nullable ImportDigest digest;
    private double reached;

    /** @param cancelled is asked often, from several threads; interrupting the caller cancels too */
    public GraphImport(ImportRequest request, Path scratch, ImportProgress progress, BooleanSupplier cancelled) {
        this.request = request;
        this.listener = progress;
        this.open = new OpenRequest(request, findings, scratch);
        this.workers = new Workers(cancelled);
    }

    /** The files that an import of this folder reads, relative to it and in order. */
    public static List<Path> filesIn(Path folder) throws IOException {
        return Sources.filesIn(folder);
    }

    /**
     * What a graph that has data would know this import by. The first call settles it. Opens the files, and throws if
     * one cannot be read.
     */
    public ImportDigest digestIn(Snapshot graph) {
        if (digest == null) {
            digest = tables(true, READ_BEFORE_STAGING).digestAmong(graph.view());
        }
        return digest;
    }

    /** A dry run. */
    public ImportSummary check(BulkTarget target) {
        try (CheckingSink sink = new CheckingSink(target, request.memoryBytes(), findings, workers)) {
            return summary(Outcome.CHECKED, read(sink, target, 1));
        }
    }

    /** Builds the successor of a missing or empty graph in the draft, and returns once that is durable. */
    public ImportSummary load(BulkTarget target, Generation draft) {
        boolean rejectsRows = request.rejects() != null;
        try (BulkLoader loader = new BulkLoader(target, request.memoryBytes(), findings, workers, rejectsRows)) {
            TableImport input = tables(false, READ_BEFORE_LOAD);
            CompletableFuture<?> digested = workers.start(input::digest);
            ImportCounts counts = read(loader, target, READ_BEFORE_LOAD);
            workers.await(digested);
            loader.write(draft, input.digest(), part -> advance("Writing the graph", READ_BEFORE_LOAD, part, 1));
            return summary(Outcome.IMPORTED, counts);
        }
    }

    /** Leaves the import unfinished in a graph that has data, with the indexes that it needs and no element changed. */
    public ImportSummary stage(BulkTarget target, Consumer<IndexRequest> createIndex, BatchLoader.WriterTurns writer) {
        try (BatchLoader loader = new BatchLoader(target, request.memoryBytes(), findings, workers)) {
            ImportCounts counts = read(loader, target, READ_BEFORE_STAGING);
            loader.missingIndexes().forEach(createIndex);
            loader.stage(
                    digestIn(Objects.requireNonNull(target.graph())),
                    writer,
                    part -> advance("Preparing batches", READ_BEFORE_STAGING, part, STAGED));
            return summary(Outcome.IMPORTED, counts);
        }
    }

    @Override
    public void close() {
        try (open) {
            workers.close();
        }
    }

    private TableImport tables(boolean hasData, double share) {
        if (tables == null) {
            tables = new TableImport(open, hasData, workers, (stage, part) -> advance(stage, 0, part, share));
        }
        return tables;
    }

    private ImportCounts read(CheckingSink sink, BulkTarget target, double share) {
        TableImport input = tables(sink.hasData(), share);
        Snapshot graph = target.graph();
        // A dry run may also be that of an import which is still under way.
        if (graph != null
                && sink.hasData()
                && !request.again()
                && ImportRecord.find(graph.view(), digestIn(graph).whole()) == null) {
            input.refuseKnownEdges(graph.view());
        }
        input.readInto(sink, workers, (stage, part) -> advance(stage, 0, part, share));
        ImportCounts counts = sink.finishChecking();
        input.writeRejects();
        return counts;
    }

    private ImportSummary summary(Outcome outcome, ImportCounts counts) {
        return new ImportSummary(
                outcome,
                counts.vertices(),
                counts.storedVertices(),
                counts.edges(),
                counts.verticesByLabel(),
                counts.edgesByLabel(),
                Map.of(),
                Objects.requireNonNull(tables).summaries(),
                findings.warnings());
    }

    private synchronized void advance(String stage, double from, double part, double until) {
        reached = Math.max(reached, from + Math.min(1, part) * (until - from));
        listener.advanced(stage, reached);
    }
}
