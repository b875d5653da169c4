package dev.pergola.actors.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.actors.job.JobLauncher.Launched;
import dev.pergola.actors.journal.Journal;
import dev.pergola.operations.JobState;
import dev.pergola.operations.JobStatus;
import dev.pergola.operations.Jobs;
import dev.pergola.operations.Progress;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.Keyspace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The jobs of one open database, each with at most one actor. Thread-safe; it does for any kind what {@link Jobs} says. */
public final class JobBoard {
    private static final long MILLIS_BETWEEN_REPORTS = 100;

    private final Keyspace keys;
    private final Path workspaces;
    private final JobHost host;

    // Guarded by this.
    private final Map<String, Launched> active = new HashMap<>();
    /** Why a job's actor died without journalling it. */
    private final Map<String, CodedException> broken = new HashMap<>();

    private @Nullable Journal journal;
    private @Nullable JobLauncher launcher;
    private boolean closed;

    public JobBoard(Keyspace journal, Path workspaces, JobHost host) {
        this.keys = journal;
        this.workspaces = workspaces;
        this.host = host;
    }

    /** The IDs of the jobs that go on when the database is opened. */
    public List<String> unfinished() {
        return Journal.unfinishedJobs(keys);
    }

    /** Does not wait for them. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failure shows in the job's status.
    public void resumeUnfinished() {
        for (String id : unfinished()) {
            // The marker may be outdated by the time that the actor has recovered.
            Order order = record -> record.job() != null && unfinished().contains(id)
                    ? Order.become(id, host.mayGoOn(record.job()) ? JobState.RUNNING : JobState.PAUSED)
                            .eventsFor(record)
                    : List.of();
            actorOf(id).send(order, Jobs.TO_THE_END);
        }
    }

    /** Starts the job, or resumes the same one. Another job with its ID is a {@code request_conflict}. */
    public JobStatus start(JobDefinition job, long checkpoints) {
        return give(job.id(), Order.start(job), checkpoints);
    }

    /** Resumes the job that has this one's ID, or starts this one if there is none or it is done. */
    public JobStatus repeat(JobDefinition job) {
        return give(job.id(), Order.repeat(job), Jobs.TO_THE_END);
    }

    public JobStatus become(String id, JobState state, long checkpoints) {
        return give(id, Order.become(id, state), checkpoints);
    }

    public synchronized List<JobStatus> list() {
        return journal().jobs().stream().sorted().map(this::status).toList();
    }

    /** Null if there is no such job. */
    public synchronized @Nullable JobDefinition definition(String id) {
        return read(id).job();
    }

    public synchronized JobStatus status(String id) {
        Launched launched = active.get(id);
        JobRecord record = started(id);
        return launched == null ? record.status() : launched.run().status(record);
    }

    public JobStatus await(String id, Progress progress) {
        while (true) {
            Launched launched;
            JobStatus status;
            synchronized (this) {
                launched = active.get(id);
                status = status(id);
                JobEvent.Failed failure = launched == null ? started(id).failure() : null;
                if (failure != null) {
                    throw new CodedException(failure.code(), failure.message(), null, false);
                }
            }
            if (launched != null) {
                progress.advanced(status.stage(), status.fraction());
                awaitBriefly(launched.run().ended(), id);
            } else if (status.state() == JobState.RUNNING) {
                throw closedError();
            } else {
                return status;
            }
        }
    }

    public void remove(String id) {
        while (true) {
            Launched launched;
            synchronized (this) {
                launched = active.get(id);
                if (started(id).state() == JobState.RUNNING) {
                    throw new CodedException(
                            ErrorCode.INVALID_ARGUMENT, "The job " + id + " is running. Cancel it, then remove it.");
                } else if (launched == null) {
                    JobRun.delete(workspace(id));
                    journal().forget(id);
                    broken.remove(id);
                    return;
                }
            }
            awaitBriefly(launched.run().ended(), id);
        }
    }

    /** For when the database's actors are gone. It waits for the steps; what was running stays so in the journal. */
    public void close() {
        List<Launched> left;
        synchronized (this) {
            closed = true;
            left = List.copyOf(active.values());
            if (launcher != null) {
                launcher.close();
            }
        }
        left.forEach(launched -> launched.run().end());
        left.forEach(launched -> launched.run().ended().join());
    }

    private JobStatus give(String id, Order order, long checkpoints) {
        if (checkpoints < 1) {
            throw new CodedException(ErrorCode.INVALID_ARGUMENT, "The number of checkpoints must be at least 1.");
        }
        while (true) {
            Launched launched = actorOf(id);
            CompletableFuture<JobRecord> obeyed = launched.send(order, checkpoints);
            try {
                CompletableFuture.anyOf(obeyed, launched.run().ended()).join();
                if (obeyed.isDone()) {
                    return launched.run().status(obeyed.join());
                }
            } catch (CompletionException e) {
                throw host.coded(e);
            }
            synchronized (this) {
                active.remove(id, launched);
                CodedException failure = broken.get(id);
                if (failure != null) {
                    throw failure;
                }
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Removing an entry cannot fail.
    private synchronized Launched actorOf(String id) {
        Journal open = journal();
        Launched launched = active.get(id);
        if (launched != null) {
            return launched;
        }
        if (launcher == null) {
            launcher = new JobLauncher(open, host);
        }
        broken.remove(id);
        JobRun run = new JobRun(host, workspace(id));
        Launched fresh = launcher.launch(id, run, failure -> stopped(id, run, failure));
        active.put(id, fresh);
        run.ended().thenRun(() -> leave(id, fresh));
        return fresh;
    }

    private synchronized void stopped(String id, JobRun run, @Nullable Throwable failure) {
        if (failure != null) {
            broken.put(id, failure.getCause() instanceof CodedException coded ? coded : host.coded(failure));
        }
        run.end();
    }

    private synchronized void leave(String id, Launched launched) {
        active.remove(id, launched);
    }

    private JobRecord started(String id) {
        JobRecord record = read(id);
        if (record.job() == null) {
            throw Order.notFound(id);
        }
        CodedException failure = broken.get(id);
        return failure != null && record.state() == JobState.RUNNING
                ? record.after(JobEvent.Failed.of(failure))
                : record;
    }

    private JobRecord read(String id) {
        JobRecord record = JobRecord.NONE;
        for (Object entry : journal().history(id)) {
            record = entry instanceof JobRecord snapshot ? snapshot : record.after((JobEvent) entry);
        }
        return record;
    }

    private Journal journal() {
        if (closed) {
            throw closedError();
        }
        if (journal == null) {
            journal = new Journal(keys, new JobCodec());
        }
        return journal;
    }

    private Path workspace(String id) {
        return workspaces.resolve(UUID.nameUUIDFromBytes(id.getBytes(UTF_8)).toString());
    }

    private static void awaitBriefly(CompletableFuture<?> ended, String id) {
        try {
            ended.get(MILLIS_BETWEEN_REPORTS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException expected) {
            // Time to look again.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CodedException(
                    ErrorCode.CANCELLED,
                    "No longer waiting for the job " + id + ". It goes on while the database is open.");
        }
    }

    private static CodedException closedError() {
        return new CodedException(
                ErrorCode.DATABASE_CLOSED,
                "The database is closed. A job that had begun goes on when it is opened again.");
    }
}
