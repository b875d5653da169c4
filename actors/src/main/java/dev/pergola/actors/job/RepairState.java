package dev.pergola.actors.job;

import org.jspecify.annotations.Nullable;

/** @param run the repair that is under way, if any */
record RepairState(@Nullable String run, int phase) {
    static final RepairState IDLE = new RepairState(null, 0);

    RepairState after(RepairEvent event) {
        if (event instanceof RepairEvent.Started started) {
            return new RepairState(started.run(), 0);
        }
        return event instanceof RepairEvent.PhaseReached reached ? new RepairState(run, reached.phase()) : IDLE;
    }
}
