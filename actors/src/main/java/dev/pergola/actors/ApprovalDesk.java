package dev.pergola.actors;

import dev.pergola.operations.Approvals;
import dev.pergola.operations.JobState;
import dev.pergola.operations.JobStatus;
import dev.pergola.operations.Jobs;
import dev.pergola.operations.MaintenanceStep;
import dev.pergola.operations.MaintenanceStep.Action;
import dev.pergola.operations.MaintenanceStep.State;
import dev.pergola.operations.Progress;
import dev.pergola.operations.Settlement;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.value.StorableValues;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A database's {@link Approvals}. It throws {@link CodedException}s. An expiry is recorded when it is first noticed. */
public final class ApprovalDesk implements Approvals {
    private static final int MAX_TEXT_LENGTH = 1000;
    private static final int MAX_OPEN = 100;

    private final Database database;
    private final AuditTrail trail;
    private final Clock clock;
    private final List<ApprovedWork> applying = new ArrayList<>();

    /** Who last paused or cancelled each repair, by its job's ID. */
    private final Map<String, String> stoppers = new ConcurrentHashMap<>();

    ApprovalDesk(Database database, Keyspace system, Clock clock) {
        this.database = database;
        this.trail = new AuditTrail(system);
        this.clock = clock;
    }

    @Override
    public synchronized MaintenanceStep stage(Action action, @Nullable String graph, String actor) {
        if (Thread.currentThread().isInterrupted()) {
            throw Failures.interrupted();
        } else if (open().size() >= MAX_OPEN) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED, "At most " + MAX_OPEN + " requests can be open. Approve or reject some.");
        }
        String named = named(actor);
        String exact = graph == null ? null : ChosenGraphs.exactName(database, graph);
        return trail.append(
                number -> new MaintenanceStep(number, clock.instant(), number, action, exact, State.STAGED, named, ""));
    }

    @Override
    public MaintenanceStep approve(long request, String actor) {
        return apply(request, actor).await(Progress.NONE).step();
    }

    @Override
    public Settlement approve(long request, String actor, Progress progress) {
        ApprovedWork work = apply(request, actor);
        Settlement end = work.await(progress);
        work.throwIfFailed();
        return end;
    }

    @Override
    public MaintenanceStep reject(long request, String actor, String reason) {
        return decide(request, State.REJECTED, actor, reason);
    }

    @Override
    public synchronized List<MaintenanceStep> open() {
        for (MaintenanceStep step : trail.open()) {
            Instant deadline = step.time().plus(PATIENCE);
            if (step.state() == State.STAGED && !clock.instant().isBefore(deadline)) {
                follow(step, deadline, State.EXPIRED, "", "");
            }
        }
        return trail.open();
    }

    @Override
    public List<MaintenanceStep> audit(long after) {
        open();
        return trail.after(after, PAGE);
    }

    /** Pauses or cancels a job. If that ends an approved repair, the request's last step is in this actor's name. */
    public JobStatus stop(String job, JobState state, String actor) {
        String named = named(actor);
        JobStatus before = database.jobs().status(job);
        if (before.kind().equals(RepairSteps.KIND) && before.state() != state) {
            stoppers.put(job, named);
        }
        return database.jobs().become(job, state, Jobs.TO_THE_END);
    }

    @Nullable
    String stopperOf(String job) {
        return stoppers.get(job);
    }

    /** Starts over each request that was being applied when the database was last open. */
    synchronized void settle() {
        trail.open().stream()
                .filter(step -> step.state() == State.APPROVED)
                .forEach(step -> start(step, "; settled after a restart"));
    }

    /** Whether an approved repair that has not ended covers the graph. */
    boolean isRepairing(String graph) {
        return trail.open().stream()
                .anyMatch(step -> step.state() == State.APPROVED
                        && step.action() == Action.REPAIR
                        && (step.graph() == null || graph.equals(step.graph())));
    }

    /** For a database that is closed, so that nothing more starts. Waits for the work, which stops between graphs. */
    void close() {
        List<ApprovedWork> left;
        synchronized (this) {
            left = List.copyOf(applying);
        }
        left.forEach(work -> work.ended().exceptionally(unsettled -> null).join());
    }

    synchronized MaintenanceStep end(MaintenanceStep approved, State state, String actor, String note) {
        return follow(approved, clock.instant(), state, actor, note);
    }

    private synchronized ApprovedWork apply(long request, String actor) {
        return start(decide(request, State.APPROVED, actor, ""), "");
    }

    private ApprovedWork start(MaintenanceStep approved, String remark) {
        ApprovedWork work = new ApprovedWork(database, approved, remark);
        applying.removeIf(earlier -> earlier.ended().isDone());
        Background.UNBOUNDED.execute(work::run);
        applying.add(work);
        return work;
    }

    private synchronized MaintenanceStep decide(long request, State state, String actor, String note) {
        database.checkOpen();
        MaintenanceStep staged = open().stream()
                .filter(step -> step.request() == request && step.state() == State.STAGED)
                .findFirst()
                .orElseThrow(() -> new CodedException(
                        ErrorCode.NOT_FOUND,
                        "No request " + request
                                + " is waiting for a decision. It may have been decided, or have expired after "
                                + PATIENCE.toMinutes() + " minutes: see the audit trail."));
        return follow(staged, clock.instant(), state, named(actor), checked(note));
    }

    private MaintenanceStep follow(MaintenanceStep before, Instant time, State state, String actor, String note) {
        return trail.append(number -> new MaintenanceStep(
                number, time, before.request(), before.action(), before.graph(), state, actor, note));
    }

    private static String named(String actor) {
        return checked(actor.isBlank() ? System.getProperty("user.name", "") : actor);
    }

    private static String checked(String text) {
        if (text.length() > MAX_TEXT_LENGTH) {
            throw new CodedException(ErrorCode.LIMIT_EXCEEDED, "An actor or a reason has at most 1,000 characters.");
        }
        return StorableValues.wellFormed(text);
    }
}
