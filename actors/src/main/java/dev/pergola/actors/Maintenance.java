package dev.pergola.actors;

import dev.pergola.operations.DiskUse;
import dev.pergola.operations.JobStatus;
import dev.pergola.operations.Progress;
import dev.pergola.operations.RepairSummary;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.Keyspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checkpoints and compactions, which run on their caller's thread, and the wait for a repair. Only {@link ApprovedWork} runs them. */
final class Maintenance {

    private final Database database;
    private final Progress progress;
    private @Nullable String stoppedBy;

    Maintenance(Database database, Progress progress) {
        this.database = database;
        this.progress = progress;
    }

    DiskUse checkpoint(@Nullable String graph) {
        return rewrite(graph, "checkpointing ", Keyspace::checkpoint);
    }

    DiskUse compact(@Nullable String graph) {
        return rewrite(graph, "compacting ", Keyspace::compact);
    }

    List<RepairSummary> repair(@Nullable String graph) {
        List<RepairSummary> summaries = new ArrayList<>();
        ChosenGraphs.forEach(database, graph, name -> {
            String id = database.jobs().repeat(RepairSteps.define(name)).id();
            JobStatus ended = database.jobs().await(id, progress);
            if (!ended.isComplete()) {
                stoppedBy = database.approvals().stopperOf(id);
                throw new CodedException(
                        ErrorCode.CANCELLED,
                        "The repair of " + name + " was " + ended.state().text() + ". Repair again to go on with it.");
            }
            summaries.add(RepairSteps.summary(ended));
        });
        return List.copyOf(summaries);
    }

    /** Who paused or cancelled the repair, if that is why it failed. */
    @Nullable
    String stoppedBy() {
        return stoppedBy;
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
        if (graph.holdsTables()) {
            graph.writer().inSteps(store -> () -> !store.sweep()).awaitOrThrow();
        }
        action.accept(graph.store().keyspace());
        graph.writer().chore(graph.store()::releaseOldFiles).awaitOrThrow();
        // An engine looks for files that nobody reads any more only when it has written one.
        graph.store().keyspace().checkpoint();
        return graph;
    }
}
