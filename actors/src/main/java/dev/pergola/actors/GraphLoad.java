package dev.pergola.actors;

import dev.pergola.query.load.GraphImport;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.query.load.ImportSummary.Outcome;
import dev.pergola.storage.bulk.BulkTarget;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.Generation;
import dev.pergola.storage.graph.GraphStore;
import dev.pergola.storage.graph.ImportRecord;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.value.Blob;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An import, on its caller's thread. For a missing or empty graph it builds a new generation, and publishes that with
 * one write; any other graph gets a {@link BatchedImport}.
 */
public final class GraphLoad {
    private static final long SAMPLE_CACHE_BYTES = 16 << 20;

    private final Database database;
    private final String name;
    private final ImportRequest request;
    private final ImportProgress progress;
    private final Path scratch;
    private final Thread caller = Thread.currentThread();

    private GraphLoad(Database database, String name, ImportRequest request, ImportProgress progress) {
        this.database = database;
        this.name = name;
        this.request = request;
        this.progress = progress;
        this.scratch = database.folder().newScratchFolder();
    }

    /** A null graph means the default one. An interrupt cancels the import, as does closing the database. */
    public static ImportSummary run(
            Database database, @Nullable String graph, ImportRequest request, ImportProgress progress) {
        String name = database.graphs().beginImport(graph);
        try {
            return new GraphLoad(database, name, request, progress).run();
        } finally {
            database.graphs().endImport(name);
        }
    }

    private ImportSummary run() {
        try (Closeable cleanUp = () -> DurableFiles.deleteTree(scratch);
                GraphImport input = new GraphImport(request, scratch, progress, this::isCancelled)) {
            if (database.folder().graphs().contains(name)) {
                return ChosenGraphs.use(database, name, graph -> intoExisting(graph, input));
            }
            return request.dryRun() ? input.check(target(null)) : buildAndPublish(input, null);
        } catch (IOException e) {
            throw DiskErrors.failed("delete", scratch, e);
        } catch (CodedException e) {
            throw e.code() == ErrorCode.CANCELLED && database.isClosed() ? Failures.closed() : e;
        }
    }

    private ImportSummary intoExisting(OpenGraph graph, GraphImport input) {
        BatchedImport batched = new BatchedImport(database, name, graph, progress);
        ImportSummary staged = null;
        Blob digest;
        try (Snapshot now = graph.store().acquire()) {
            ImportRecord earlier = isEmpty(now)
                    ? null
                    : ImportRecord.find(now.view(), input.digestIn(now).whole());
            if (earlier != null && earlier.reported() && !request.again()) {
                return ImportSummary.of(Outcome.REPEATED, earlier);
            } else if (request.dryRun()) {
                return input.check(target(now));
            } else if (isEmpty(now)) {
                return replaceEmpty(graph, input);
            } else if (earlier == null || earlier.reported()) {
                staged = batched.stage(input, target(now));
            }
            digest = input.digestIn(now).whole();
        }
        ImportRecord ended = batched.finish(digest, staged == null ? 0 : GraphImport.STAGED);
        return staged == null ? ImportSummary.of(Outcome.RESUMED, ended) : staged;
    }

    private ImportSummary replaceEmpty(OpenGraph old, GraphImport input) {
        Ticket turn = old.writer().beginImport();
        boolean inDoubt = false;
        try {
            turn.awaitOrThrow();
            try (Snapshot now = old.store().acquire()) {
                if (isEmpty(now)) {
                    return buildAndPublish(input, now);
                }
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
        // A write came between the first look and the turn.
        return intoExisting(old, input);
    }

    private ImportSummary buildAndPublish(GraphImport input, @Nullable Snapshot empty) {
        return publish(database, name, draft -> input.load(target(empty), draft));
    }

    /** Has a draft filled, and makes it the keyspace's generation. */
    static <T> T publish(Database database, String name, Function<Generation, T> filler) {
        Generation draft = database.folder().newGeneration();
        try {
            T summary = filler.apply(draft);
            sample(database, draft);
            database.graphs().publish(name, draft);
            return summary;
        } finally {
            draft.delete();
        }
    }

    private static void sample(Database database, Generation draft) {
        PageCache cache = new PageCache(SAMPLE_CACHE_BYTES);
        try (GraphStore store =
                        GraphStore.open(draft.open(), cache, database.options().pageGeometry());
                Snapshot snapshot = store.acquire()) {
            store.storeStatistics(snapshot.sample());
        }
    }

    private BulkTarget target(@Nullable Snapshot graph) {
        return new BulkTarget(scratch, database.options().pageGeometry(), graph);
    }

    private static boolean isEmpty(Snapshot graph) {
        return graph.header().vertices().total() == 0;
    }

    private boolean isCancelled() {
        return database.isClosed() || caller.isInterrupted();
    }
}
