package dev.pergola.actors.job;

import dev.pergola.actors.journal.Journal;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.RepairProgress;
import dev.pergola.storage.keyspace.Keyspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The jobs of one open database. A job's ID is its kind and then what it works on; one actor runs it. Thread-safe. */
public final class Jobs {
    private static final String REPAIR = "repair ";

    private final Keyspace journal;
    private final JobHost host;

    // Guarded by this.
    private final Map<String, JobRun<RepairProgress>> repairs = new HashMap<>();
    private @Nullable JobLauncher launcher;
    private boolean closed;

    public Jobs(Keyspace journal, JobHost host) {
        this.journal = journal;
        this.host = host;
    }

    /** The IDs of the jobs that have begun and not ended, whether or not they are running. */
    public List<String> unfinished() {
        return Journal.unfinishedJobs(journal);
    }

    /** Starts each unfinished job again, and does not wait for it. A kind from a later release is left alone. */
    public void resumeUnfinished() {
        for (String job : unfinished()) {
            if (job.startsWith(REPAIR)) {
                repair(job.substring(REPAIR.length())).result().whenComplete((done, error) -> warn(job, error));
            }
        }
    }

    /** Joins the graph's running repair, resumes its unfinished one, or else starts one. */
    public synchronized JobRun<RepairProgress> repair(String graph) {
        if (closed) {
            throw closedError();
        }
        JobRun<RepairProgress> running = repairs.get(graph);
        if (running != null) {
            return running;
        }
        if (launcher == null) {
            launcher = new JobLauncher(journal, host);
        }
        JobRun<RepairProgress> run = new JobRun<>();
        repairs.put(graph, run);
        launcher.repair(REPAIR + graph, graph, run, () -> ended(graph, run));
        return run;
    }

    /** For when the database's actors are gone. What was running stays unfinished in the journal. */
    public void close() {
        Map<String, JobRun<RepairProgress>> left;
        synchronized (this) {
            closed = true;
            left = Map.copyOf(repairs);
            if (launcher != null) {
                launcher.close();
            }
        }
        left.forEach(this::ended);
    }

    private void ended(String graph, JobRun<RepairProgress> run) {
        synchronized (this) {
            repairs.remove(graph, run);
        }
        run.settle(closedError());
    }

    private static CodedException closedError() {
        return new CodedException(
                ErrorCode.DATABASE_CLOSED,
                "The database is closed. A job that had begun goes on when it is opened again.");
    }

    private static void warn(String job, @Nullable Throwable error) {
        if (error != null && !(error instanceof CodedException coded && coded.code() == ErrorCode.DATABASE_CLOSED)) {
            LoggerFactory.getLogger(Jobs.class).warn("Could not resume the job \"{}\": {}", job, error.getMessage());
        }
    }
}
