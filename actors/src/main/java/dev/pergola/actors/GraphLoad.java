package dev.pergola.actors;

import dev.pergola.query.load.GraphImport;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.bulk.BulkTarget;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.Generation;
import dev.pergola.storage.graph.GraphStore;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.page.PageCache;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An import, on its caller's thread: it builds a new generation of the graph, and publishes it with one write. */
public final class GraphLoad {
    private static final long SAMPLE_CACHE_BYTES = 16 << 20;

    private final Database database;
    private final String name;
    private final ImportRequest request;
    private final ImportProgress progress;
    private final Thread caller = Thread.currentThread();

    private GraphLoad(Database database, String name, ImportRequest request, ImportProgress progress) {
        this.database = database;
        this.name = name;
        this.request = request;
        this.progress = progress;
    }

    /** A null graph means the default one. An interrupt cancels the import, as does closing the database. */
    public static ImportSummary run(
            Database database, @Nullable String graph, ImportRequest request, ImportProgress progress) {
        String name = database.graphs().beginImport(graph);
        try {
            GraphLoad load = new GraphLoad(database, name, request, progress);
            return database.folder().graphs().contains(name) ? load.replaceEmptyGraph() : load.buildAndPublish(null);
        } finally {
            database.graphs().endImport(name);
        }
    }

    private ImportSummary replaceEmptyGraph() {
        OpenGraph old = database.graphs().enter(new GraphName(name, true));
        try {
            // First without disturbing its writers, and again when none can have come between.
            emptySnapshotOf(old).close();
            Ticket turn = old.writer().beginImport();
            boolean inDoubt = false;
            try {
                Waits.await(turn.answer(), Step.Waiting.FOREVER, () -> turn.withdraw(Failures.interrupted()));
                turn.throwIfFailed();
                try (Snapshot empty = emptySnapshotOf(old)) {
                    return buildAndPublish(empty);
                }
            } catch (CodedException e) {
                inDoubt = e.code() == ErrorCode.COMMIT_OUTCOME_UNKNOWN;
                throw e;
            } finally {
                if (inDoubt) {
                    // The next open may find the new generation, which would lose whatever the old one still took.
                    old.writer().close(Failures.closed());
                }
                old.writer().endImport(turn);
            }
        } finally {
            old.leave();
        }
    }

    private Snapshot emptySnapshotOf(OpenGraph graph) {
        Snapshot snapshot = graph.store().acquire();
        if (snapshot.reader().count(ElementKind.VERTEX, GraphReader.ANY_LABEL) > 0) {
            snapshot.close();
            throw new CodedException(
                    ErrorCode.IMPORT_ERROR,
                    "Graph " + name + " already has data, and an import needs a new or an empty graph. Name another"
                            + " with --graph. Nothing was imported.");
        }
        return snapshot;
    }

    private ImportSummary buildAndPublish(@Nullable Snapshot empty) {
        Generation draft = database.folder().newGeneration();
        try {
            ImportSummary summary = build(draft, empty);
            sample(draft);
            database.graphs().publish(name, draft);
            return summary;
        } finally {
            draft.delete();
        }
    }

    private ImportSummary build(Generation draft, @Nullable Snapshot empty) {
        Path scratch = database.folder().newScratchFolder();
        try {
            try {
                BulkTarget target =
                        new BulkTarget(draft, scratch, database.options().pageGeometry(), empty);
                return GraphImport.run(request, target, progress, this::isCancelled);
            } finally {
                DurableFiles.deleteTree(scratch);
            }
        } catch (IOException e) {
            throw DiskErrors.failed("delete", scratch, e);
        } catch (CodedException e) {
            throw e.code() == ErrorCode.CANCELLED && database.isClosed() ? Failures.closed() : e;
        }
    }

    private void sample(Generation draft) {
        PageCache cache = new PageCache(SAMPLE_CACHE_BYTES);
        try (GraphStore store =
                        GraphStore.open(draft.open(), cache, database.options().pageGeometry());
                Snapshot snapshot = store.acquire()) {
            store.storeStatistics(snapshot.sample());
        }
    }

    private boolean isCancelled() {
        return database.isClosed() || caller.isInterrupted();
    }
}
