package dev.pergola.operations;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of an approved request.
 *
 * @param step its last entry in the audit trail
 * @param repairs one for each graph, after a repair
 * @param disk after a checkpoint or a compaction
 */
public record Settlement(
        MaintenanceStep step,
        List<RepairSummary> repairs,
        @Nullable DiskUse disk) {}
