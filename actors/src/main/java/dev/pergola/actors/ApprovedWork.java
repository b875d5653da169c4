package dev.pergola.actors;

import dev.pergola.operations.DiskUse;
import dev.pergola.operations.MaintenanceStep;
import dev.pergola.operations.MaintenanceStep.State;
import dev.pergola.operations.Progress;
import dev.pergola.operations.RepairSummary;
import dev.pergola.operations.Settlement;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * An approved request while it is applied, on a thread of its own so that it outlives its caller. The trail is its only
 * durable state: each action may be repeated, so after a crash it starts over.
 */
final class ApprovedWork {
    private static final int MAX_UNHEARD_REPORTS = 64;

    private record Report(String stage, double fraction) {}

    private final Database database;
    private final MaintenanceStep approved;
    private final String remark;
    private final CompletableFuture<Settlement> ended = new CompletableFuture<>();
    private final Queue<Report> unheard = new ArrayDeque<>();
    private @Nullable CodedException failure;

    /** @param remark what the note of its last step ends with */
    ApprovedWork(Database database, MaintenanceStep approved, String remark) {
        this.database = database;
        this.approved = approved;
        this.remark = remark;
    }

    /** Fails if the end could not be recorded, which leaves the request to the next open. */
    CompletableFuture<Settlement> ended() {
        return ended;
    }

    void run() {
        try {
            ended.complete(settle());
        } catch (RuntimeException | Error thrown) {
            ended.completeExceptionally(thrown);
        }
        synchronized (this) {
            notifyAll();
        }
    }

    /** For one caller, who hears of the progress on its own thread. */
    Settlement await(Progress progress) {
        try {
            for (Report report; (report = nextReport()) != null; ) {
                progress.advanced(report.stage(), report.fraction());
            }
            return ended.join();
        } catch (CompletionException e) {
            throw Failures.coded(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CodedException(
                    ErrorCode.CANCELLED,
                    "No longer waiting for request " + approved.request() + ". It goes on while the database is open.");
        }
    }

    /** For work that has ended. */
    void throwIfFailed() {
        if (failure != null) {
            throw failure;
        }
    }

    private Settlement settle() {
        Maintenance maintenance = new Maintenance(database, this::report);
        List<RepairSummary> repairs = List.of();
        DiskUse disk = null;
        try {
            switch (approved.action()) {
                case REPAIR -> repairs = maintenance.repair(approved.graph());
                case CHECKPOINT -> disk = maintenance.checkpoint(approved.graph());
                case COMPACT -> disk = maintenance.compact(approved.graph());
            }
        } catch (RuntimeException | Error thrown) {
            if (approved.action() == MaintenanceStep.Action.REPAIR) {
                // Only a repair keeps its place. The others would start over at each open, and hold up each close.
                database.checkOpen();
            }
            failure = database.isClosed()
                    ? new CodedException(
                            ErrorCode.DATABASE_CLOSED,
                            "The database was closed before the work had ended. No data was harmed. Stage it again.")
                    : Failures.coded(thrown);
            String actor = Objects.requireNonNullElse(maintenance.stoppedBy(), approved.actor());
            return new Settlement(
                    end(State.FAILED, actor, failure.code().text() + ": " + failure.getMessage()), List.of(), null);
        }
        String note = disk == null
                ? "keys mended: "
                        + repairs.stream().mapToLong(RepairSummary::mended).sum()
                : "bytes on disk: " + disk.bytesBefore() + " before, " + disk.bytesAfter() + " after";
        return new Settlement(end(State.DONE, approved.actor(), note), repairs, disk);
    }

    private MaintenanceStep end(State state, String actor, String note) {
        return database.approvals().end(approved, state, actor, note + remark);
    }

    private synchronized void report(String stage, double fraction) {
        if (unheard.size() == MAX_UNHEARD_REPORTS) {
            unheard.remove();
        }
        unheard.add(new Report(stage, fraction));
        notifyAll();
    }

    /** Null once the work has ended. */
    private synchronized @Nullable Report nextReport() throws InterruptedException {
        while (unheard.isEmpty() && !ended.isDone()) {
            wait();
        }
        return unheard.poll();
    }
}
