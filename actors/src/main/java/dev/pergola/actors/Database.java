package dev.pergola.actors;

import dev.pergola.actors.job.JobBoard;
import dev.pergola.operations.Activity;
import dev.pergola.query.QueryEngine;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.storage.folder.DatabaseFolder;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/** One open folder, with its graphs and actors. Thread-safe. Get one from {@link OpenDatabases}. */
public final class Database {
    private static final Duration TIME_FOR_PAGES_AT_CLOSE = Duration.ofSeconds(2);

    private final DatabaseOptions options;
    private final ActorTree tree;
    private final DatabaseFolder folder;
    private final Graphs graphs;
    private final QueryEngine engine;
    private final Running<Execution> running;
    private final Running<Pin> pins;
    private final JobBoard jobs;
    private final TokenStore tokens;
    private final ApprovalDesk approvals;
    private volatile boolean closed;

    Database(Path path, DatabaseOptions options) {
        this.options = options;
        this.tree = new ActorTree(options.host(), options.idleLimit());
        try {
            this.folder = options.createIfMissing() ? DatabaseFolder.open(path) : DatabaseFolder.openExisting(path);
        } catch (RuntimeException | Error thrown) {
            tree.stop();
            throw thrown;
        }
        this.tokens = new TokenStore(folder.system());
        this.approvals = new ApprovalDesk(this, folder.system(), Clock.systemUTC());
        this.graphs = new Graphs(folder, options, tree);
        this.engine = new QueryEngine(MemoryPool.PROCESS, folder.scratch());
        this.running = new Running<>(
                options.maxRunningQueries(),
                "The limit of " + options.maxRunningQueries() + " running queries and open cursors is reached."
                        + " Try again, close cursors sooner, or raise maxRunningQueries in the settings.");
        this.pins = new Running<>(
                options.maxRunningQueries(),
                "The limit of " + options.maxRunningQueries() + " open transactions and read sessions is reached."
                        + " Try again, end them sooner, or raise maxRunningQueries in the settings.");
        this.jobs = new JobBoard(folder.journal(), folder.path().resolve("jobs"), new DatabaseJobHost(this, tree));
        Waits.then(tree.stopped(), this::answerEveryone);
        try {
            jobs.resumeUnfinished();
            approvals.settle();
        } catch (RuntimeException | Error thrown) {
            close();
            throw thrown;
        }
    }

    public List<String> graphNames() {
        checkOpen();
        return folder.graphs();
    }

    /** The queries and open cursors that traversals hold. */
    public int runningQueries() {
        return running.size();
    }

    /** The snapshots that leases pin. */
    public int leasesHeld() {
        return graphs.leasesHeld();
    }

    public Activity activity() {
        return new Activity(running.size(), graphs.leasesHeld(), pins.size());
    }

    public TokenStore tokens() {
        return tokens;
    }

    public ApprovalDesk approvals() {
        return approvals;
    }

    public JobBoard jobs() {
        return jobs;
    }

    DatabaseOptions options() {
        return options;
    }

    DatabaseFolder folder() {
        return folder;
    }

    Graphs graphs() {
        return graphs;
    }

    QueryEngine engine() {
        return engine;
    }

    Running<Execution> running() {
        return running;
    }

    Running<Pin> pins() {
        return pins;
    }

    /** While this holds, handing work to an actor would only delay it. */
    boolean isStartingActors() {
        return tree.isStarting() && !closed;
    }

    boolean isClosed() {
        return closed;
    }

    void checkOpen() {
        if (closed) {
            throw Failures.closed();
        }
    }

    void close() {
        try (folder) {
            refuseWork().forEach(execution -> execution.cancel(Failures.closed()));
            tree.stop();
            answerEveryone();
            graphs.close(TIME_FOR_PAGES_AT_CLOSE);
        }
    }

    /** Once the actors are gone, also if the application's system took them, nobody may be left waiting for one. */
    private void answerEveryone() {
        refuseWork().forEach(execution -> execution.abandon(Failures.closed()));
        jobs.close();
        approvals.close();
    }

    private List<Execution> refuseWork() {
        closed = true;
        graphs.stop();
        pins.close(Failures.closed()).forEach(pin -> pin.end(Pin.Ending.of(Failures.closed())));
        return running.close(Failures.closed());
    }
}
