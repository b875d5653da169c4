package dev.pergola.actors;

import dev.pergola.actors.job.JobRun;
import dev.pergola.operations.DiskUse;
import dev.pergola.operations.Progress;
import dev.pergola.operations.RepairSummary;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.RepairProgress;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checkpoints and compactions, which run on their caller's thread, and the wait for a repair. */
public final class Maintenance {
    private static final long MILLIS_BETWEEN_REPORTS = 100;

    private final Database database;
    private final Progress progress;

    public Maintenance(Database database, Progress progress) {
        this.database = database;
        this.progress = progress;
    }

    public DiskUse checkpoint(@Nullable String graph) {
        return rewrite(graph, "checkpointing ", Keyspace::checkpoint);
    }

    public DiskUse compact(@Nullable String graph) {
        return rewrite(graph, "compacting ", Keyspace::compact);
    }

    public List<RepairSummary> repair(@Nullable String graph) {
        List<RepairSummary> summaries = new ArrayList<>();
        ChosenGraphs.forEach(database, graph, name -> {
            long steps = ChosenGraphs.use(database, name, Maintenance::keysToExamine);
            RepairProgress done = await(database.jobs().repair(name), name, steps);
            summaries.add(new RepairSummary(name, done.examined(), done.mended()));
        });
        return List.copyOf(summaries);
    }

    private DiskUse rewrite(@Nullable String chosen, String stage, Consumer<Keyspace> action) {
        long before = DurableFiles.treeBytes(database.folder().path());
        ChosenGraphs.forEach(database, chosen, name -> {
            progress.advanced(stage + name, Progress.UNKNOWN);
            ChosenGraphs.use(database, name, graph -> rewrite(graph, action));
        });
        if (chosen == null) {
            action.accept(database.folder().system());
        }
        return new DiskUse(before, DurableFiles.treeBytes(database.folder().path()));
    }

    private static OpenGraph rewrite(OpenGraph graph, Consumer<Keyspace> action) {
        action.accept(graph.store().keyspace());
        Ticket released = graph.writer().chore(graph.store()::releaseOldFiles);
        Waits.await(released.answer(), Step.Waiting.FOREVER, () -> released.withdraw(Failures.interrupted()));
        released.throwIfFailed();
        // An engine looks for files that nobody reads any more only when it has written one.
        graph.store().keyspace().checkpoint();
        return graph;
    }

    /** A repair walks every key, and the records once more to count them. */
    private static long keysToExamine(OpenGraph graph) {
        try (Snapshot snapshot = graph.store().acquire()) {
            GraphHeader header = snapshot.header();
            return KeyEstimate.of(header)
                    + header.counts(ElementKind.VERTEX).total()
                    + header.counts(ElementKind.EDGE).total();
        }
    }

    private RepairProgress await(JobRun<RepairProgress> run, String graph, long expectedKeys) {
        Future<RepairProgress> result = run.result().toCompletableFuture();
        while (true) {
            RepairProgress reached = run.progress();
            progress.advanced(
                    "repairing " + graph, KeyEstimate.fraction(reached == null ? 0 : reached.examined(), expectedKeys));
            try {
                return result.get(MILLIS_BETWEEN_REPORTS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException expected) {
                // Time for the next report.
            } catch (ExecutionException e) {
                throw Failures.coded(e.getCause() == null ? e : e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CodedException(
                        ErrorCode.CANCELLED,
                        "No longer waiting for the repair of " + graph + ". It goes on while the database is open.");
            }
        }
    }
}
