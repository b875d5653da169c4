package dev.pergola.operations;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An entry of the audit trail: a request for maintenance has reached a state.
 *
 * @param number from 1, without gaps
 * @param request the number of the request's first entry, which is its ID
 * @param graph null for the whole database
 * @param actor who took the step, or approved the work that it ends; empty for an expiry
 * @param note the reason that was given, or what came of the work
 */
public record MaintenanceStep(
        long number,
        Instant time,
        long request,
        Action action,
        @Nullable String graph,
        State state,
        String actor,
        String note) {

    public enum Action {
        REPAIR,
        CHECKPOINT,
        COMPACT
    }

    public enum State {
        STAGED,
        /** It is being applied, and goes on after a crash. */
        APPROVED,
        REJECTED,
        EXPIRED,
        DONE,
        FAILED;

        public boolean isOpen() {
            return this == STAGED || this == APPROVED;
        }
    }
}
