package dev.pergola.operations;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Maintenance in two steps, with an audit trail. Thread-safe. Each step is durable when its call returns. An actor and
 * a reason have at most 1,000 characters; a server adds the caller's token to the actor.
 * Elsewhere, a blank actor stands for the user that the process runs as.
 */
public interface Approvals {
    /** How long a staged request waits for its decision. */
    Duration PATIENCE = Duration.ofMinutes(10);

    /** The most entries that {@link #audit} gives at once. */
    int PAGE = 1000;

    /** Does nothing to the graph, or with null to all of them, until it is approved. */
    MaintenanceStep stage(MaintenanceStep.Action action, @Nullable String graph, String actor);

    /**
     * Applies a staged request, and returns its last step, which is done or failed. An interrupt ends only the wait. A
     * request that is not waiting for a decision is {@code not_found}.
     */
    MaintenanceStep approve(long request, String actor);

    /** The same with progress and results. If the work fails, that is recorded and then thrown. */
    Settlement approve(long request, String actor, Progress progress);

    /** Takes both steps in one actor's name. */
    default Settlement stageAndApprove(
            MaintenanceStep.Action action, @Nullable String graph, String actor, Progress progress) {
        return approve(stage(action, graph, actor).request(), actor, progress);
    }

    MaintenanceStep reject(long request, String actor, String reason);

    /** The latest step of each request that is staged or is being applied, oldest first. */
    List<MaintenanceStep> open();

    /** The {@link #PAGE} entries after this number, or as many as there are. */
    List<MaintenanceStep> audit(long after);
}
