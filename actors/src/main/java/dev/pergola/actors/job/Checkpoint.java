package dev.pergola.actors.job;

import dev.pergola.operations.Progress;
import java.util.Map;

/**
 * A point from which a job can go on. Both maps hold JSON values, as a {@link JobDefinition}'s request does.
 *
 * @param position whatever the job's kind needs in order to go on; empty at the start
 * @param result what users see of the work so far
 * @param last whether nothing is left to do
 */
public record Checkpoint(
        String stage, double fraction, Map<String, Object> position, Map<String, Object> result, boolean last) {
    static final Checkpoint START = new Checkpoint("starting", Progress.UNKNOWN, Map.of(), Map.of(), false);
}
