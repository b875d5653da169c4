package dev.pergola;

import dev.pergola.actors.AlgorithmRequests;
import dev.pergola.actors.Database;
import dev.pergola.operations.AlgorithmJob;
import dev.pergola.operations.JobState;
import dev.pergola.operations.JobStatus;
import dev.pergola.operations.Jobs;
import dev.pergola.operations.Progress;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The jobs of a database in this process. */
final class EmbeddedJobs implements Jobs {
    private final Supplier<Database> database;
    private final Supplier<Database> writable;

    /** The suppliers throw once this open of the database is closed, and the second also if it is read-only. */
    EmbeddedJobs(Supplier<Database> database, Supplier<Database> writable) {
        this.writable = writable;
        this.database = database;
    }

    @Override
    public JobStatus start(AlgorithmJob job, long checkpoints) {
        return run(writable, open -> AlgorithmRequests.start(open, job, checkpoints));
    }

    @Override
    public List<JobStatus> list() {
        return run(database, open -> open.jobs().list());
    }

    @Override
    public JobStatus status(String id) {
        return run(database, open -> open.jobs().status(id));
    }

    @Override
    public JobStatus await(String id, Progress progress) {
        return run(database, open -> open.jobs().await(id, progress));
    }

    @Override
    public JobStatus pause(String id, String actor) {
        return run(writable, open -> open.approvals().stop(id, JobState.PAUSED, actor));
    }

    @Override
    public JobStatus cancel(String id, String actor) {
        return run(writable, open -> open.approvals().stop(id, JobState.CANCELLED, actor));
    }

    @Override
    public JobStatus resume(String id, long checkpoints) {
        return run(writable, open -> {
            if (open.jobs().status(id).kind().equals("repair")) {
                throw new CodedException(
                        ErrorCode.INVALID_ARGUMENT, "A repair goes on only when one is approved. Repair again.");
            }
            return open.jobs().become(id, JobState.RUNNING, checkpoints);
        });
    }

    @Override
    public void remove(String id) {
        run(writable, open -> {
            open.jobs().remove(id);
            return id;
        });
    }

    private static <T> T run(Supplier<Database> database, Function<Database, T> call) {
        Database open = database.get();
        return EmbeddedPergola.coded(() -> call.apply(open));
    }
}
