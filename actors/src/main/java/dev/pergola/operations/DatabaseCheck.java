package dev.pergola.operations;

import dev.pergola.storage.check.CheckReport;
import dev.pergola.storage.check.Damage;
import java.util.Map;

/**
 * What a check found. A damaged file of a graph is a finding of the kind {@link Damage#UNREADABLE}.
 *
 * @param graphs by name, in order
 */
public record DatabaseCheck(Map<String, CheckReport> graphs) {
    public boolean isClean() {
        return graphs.values().stream().allMatch(CheckReport::isClean);
    }

    /** Whether a repair mends all that was found. If not, restore a backup. */
    public boolean isRepairable() {
        return graphs.values().stream()
                .flatMap(report -> report.damage().keySet().stream())
                .allMatch(Damage::repairable);
    }
}
