package dev.pergola.actors;

import dev.pergola.operations.Approvals;
import dev.pergola.operations.Jobs;
import dev.pergola.operations.MaintenanceStep;
import dev.pergola.operations.MaintenanceStep.Action;
import dev.pergola.operations.MaintenanceStep.State;
import dev.pergola.operations.Progress;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.value.StorableValues;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A database's {@link Approvals}. It throws {@link CodedException}s. An expiry is recorded when it is first noticed. */
public final class ApprovalDesk implements Approvals {
    private static final int MAX_TEXT_LENGTH = 1000;
    private static final int MAX_OPEN = 100;

    private final Database database;
    private final AuditTrail trail;
    private final Clock clock;

    ApprovalDesk(Database database, Keyspace system, Clock clock) {
        this.database = database;
        this.trail = new AuditTrail(system);
        this.clock = clock;
    }

    @Override
    public synchronized MaintenanceStep stage(Action action, @Nullable String graph, String actor) {
        if (open().size() >= MAX_OPEN) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED, "At most " + MAX_OPEN + " requests can be open. Approve or reject some.");
        }
        return begin(action, graph, State.STAGED, checked(actor), "");
    }

    @Override
    public MaintenanceStep approve(long request, String actor) {
        MaintenanceStep approved = decide(request, State.APPROVED, actor, "");
        String job = start(approved);
        database.jobs().await(job, Progress.NONE);
        for (long after = approved.number(); ; after += PAGE) {
            List<MaintenanceStep> later = trail.after(after, PAGE);
            Optional<MaintenanceStep> last =
                    later.stream().filter(step -> step.request() == request).findFirst();
            if (last.isPresent() || later.size() < PAGE) {
                return last.orElseThrow(() -> new CodedException(
                        ErrorCode.CANCELLED, "The job " + job + " was stopped. Resume it to finish the request."));
            }
        }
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

    /** Notes maintenance that was done without being staged. */
    public synchronized void noteDirect(Action action, @Nullable String graph) {
        begin(action, graph, State.DONE, "", "in one step");
    }

    /**
     * Starts the job of each approved request, which a crash may have kept from starting. One that cannot start, as on a
     * full disk, waits for the next open, and does not keep the data from being read.
     */
    void settle() {
        for (MaintenanceStep step : trail.open()) {
            try {
                if (step.state() == State.APPROVED) {
                    start(step);
                }
            } catch (CodedException e) {
                LoggerFactory.getLogger(ApprovalDesk.class)
                        .warn("The approved request {} could not start: {}", step.request(), e.getMessage());
            }
        }
    }

    /** Null once the request has ended. */
    @Nullable
    MaintenanceStep approved(long request) {
        return find(trail.open(), request, State.APPROVED).orElse(null);
    }

    synchronized void end(MaintenanceStep approved, State state, String note) {
        follow(approved, clock.instant(), state, "", note);
    }

    private String start(MaintenanceStep approved) {
        return database.jobs()
                .start(ApprovedSteps.define(approved), Jobs.TO_THE_END)
                .id();
    }

    private MaintenanceStep begin(Action action, @Nullable String graph, State state, String actor, String note) {
        String exact = graph == null ? null : ChosenGraphs.exactName(database, graph);
        return trail.append(
                number -> new MaintenanceStep(number, clock.instant(), number, action, exact, state, actor, note));
    }

    private synchronized MaintenanceStep decide(long request, State state, String actor, String note) {
        MaintenanceStep staged = find(open(), request, State.STAGED)
                .orElseThrow(() -> new CodedException(
                        ErrorCode.NOT_FOUND,
                        "No request " + request
                                + " is waiting for a decision. It may have been decided, or have expired after "
                                + PATIENCE.toMinutes() + " minutes: see the audit trail."));
        return follow(staged, clock.instant(), state, checked(actor), checked(note));
    }

    private MaintenanceStep follow(MaintenanceStep before, Instant time, State state, String actor, String note) {
        return trail.append(number -> new MaintenanceStep(
                number, time, before.request(), before.action(), before.graph(), state, actor, note));
    }

    private static Optional<MaintenanceStep> find(List<MaintenanceStep> open, long request, State state) {
        return open.stream()
                .filter(step -> step.request() == request && step.state() == state)
                .findFirst();
    }

    private static String checked(String text) {
        if (text.length() > MAX_TEXT_LENGTH) {
            throw new CodedException(ErrorCode.LIMIT_EXCEEDED, "An actor or a reason has at most 1,000 characters.");
        }
        return StorableValues.wellFormed(text);
    }
}
