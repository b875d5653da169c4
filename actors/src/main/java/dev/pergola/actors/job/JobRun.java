package dev.pergola.actors.job;

import dev.pergola.operations.JobState;
import dev.pergola.operations.JobStatus;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The blocking side of a job while it has an actor: its steps, one at a time, off the actor's thread. Thread-safe. */
final class JobRun implements JobSteps.Control {
    private record Report(String stage, double fraction) {}

    private final JobHost host;
    private final Path workspace;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile @Nullable Report report;
    private volatile boolean cancelled;

    // Guarded by this.
    private CompletableFuture<?> lastWork = CompletableFuture.completedFuture(null);
    private boolean ending;

    // Passed from each piece of work to the next.
    private @Nullable JobSteps steps;

    JobRun(JobHost host, Path workspace) {
        this.host = host;
        this.workspace = workspace;
    }

    /** Completes once the actor is gone and the steps are closed. */
    CompletableFuture<Void> ended() {
        return ended;
    }

    JobStatus status(JobRecord record) {
        Report newest = report;
        return newest == null || record.state() != JobState.RUNNING
                ? record.status()
                : record.status(newest.stage(), newest.fraction());
    }

    /** Gives the next checkpoint. After the last one it deletes the workspace instead, and gives the same again. */
    synchronized CompletableFuture<Checkpoint> step(JobRecord record) {
        cancelled = ending;
        CompletableFuture<Checkpoint> step = lastWork.handleAsync((value, error) -> work(record), host.threads());
        lastWork = step;
        return step;
    }

    /** Ends the step that is under way. */
    void cancelStep() {
        cancelled = true;
    }

    /** For when the actor is gone. */
    @SuppressWarnings("FutureReturnValueIgnored") // Others wait for ended().
    synchronized void end() {
        ending = true;
        cancelled = true;
        lastWork = lastWork.whenCompleteAsync((value, error) -> closeSteps(), host.threads());
        lastWork.whenComplete((value, error) -> ended.complete(null));
    }

    @Override
    public void advanced(String stage, double fraction) {
        report = new Report(stage, fraction);
    }

    @Override
    public boolean isCancelled() {
        return cancelled;
    }

    @Override
    public void checkCancelled() {
        if (cancelled) {
            throw new CodedException(ErrorCode.CANCELLED, "The job was cancelled.");
        }
    }

    static void delete(Path workspace) {
        try {
            DurableFiles.deleteTree(workspace);
        } catch (IOException e) {
            throw DiskErrors.failed("delete", workspace, e);
        }
    }

    private Checkpoint work(JobRecord record) {
        try {
            if (record.checkpoint().last()) {
                closeSteps();
                delete(workspace);
                return record.checkpoint();
            }
            checkCancelled();
            if (steps == null) {
                steps = host.open(Objects.requireNonNull(record.job()), workspace);
            }
            Checkpoint reached = steps.step(record.checkpoint(), this);
            advanced(reached.stage(), reached.fraction());
            return reached;
        } catch (RuntimeException | Error thrown) {
            closeSteps();
            throw host.coded(thrown);
        }
    }

    private void closeSteps() {
        JobSteps open = steps;
        steps = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(JobRun.class).warn("Could not release the files of a job.", e);
        }
    }
}
