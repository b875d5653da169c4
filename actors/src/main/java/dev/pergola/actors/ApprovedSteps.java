package dev.pergola.actors;

import dev.pergola.actors.job.Checkpoint;
import dev.pergola.actors.job.JobDefinition;
import dev.pergola.actors.job.JobSteps;
import dev.pergola.operations.DiskUse;
import dev.pergola.operations.MaintenanceStep;
import dev.pergola.operations.MaintenanceStep.State;
import dev.pergola.operations.RepairSummary;
import dev.pergola.storage.error.CodedException;
import java.util.Map;
import java.util.Objects;

/** Approved maintenance as a job of one step. Each action may be repeated, so a crash only starts it over. */
record ApprovedSteps(Database database, JobDefinition job) implements JobSteps {
    static final String KIND = "maintenance";

    static JobDefinition define(MaintenanceStep approved) {
        return new JobDefinition(
                KIND + " " + approved.request(),
                KIND,
                Objects.requireNonNullElse(approved.graph(), ""),
                Map.of("request", approved.request()));
    }

    @Override
    public Checkpoint step(Checkpoint from, Control control) {
        ApprovalDesk desk = database.approvals();
        MaintenanceStep approved =
                desk.approved((Long) Objects.requireNonNull(job.request().get("request")));
        if (approved != null) {
            try {
                desk.end(approved, State.DONE, apply(approved, new Maintenance(database, control)));
            } catch (CodedException e) {
                database.checkOpen();
                desk.end(approved, State.FAILED, e.code().text() + ": " + e.getMessage());
            }
        }
        return new Checkpoint("settled", 1, Map.of(), Map.of(), true);
    }

    @Override
    public void close() {}

    private static String apply(MaintenanceStep approved, Maintenance maintenance) {
        return switch (approved.action()) {
            case REPAIR ->
                "keys mended: "
                        + maintenance.repair(approved.graph()).stream()
                                .mapToLong(RepairSummary::mended)
                                .sum();
            case CHECKPOINT -> describe(maintenance.checkpoint(approved.graph()));
            case COMPACT -> describe(maintenance.compact(approved.graph()));
        };
    }

    private static String describe(DiskUse use) {
        return "bytes on disk: " + use.bytesBefore() + " before, " + use.bytesAfter() + " after";
    }
}
