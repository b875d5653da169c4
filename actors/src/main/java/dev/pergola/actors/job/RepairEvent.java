package dev.pergola.actors.job;

import dev.pergola.actors.journal.JournalEvent;

/** The history of one graph's repairs. Where a repair is within a phase is stored in the graph, with its changes. */
sealed interface RepairEvent extends JournalEvent {
    /** The run tells this repair's position in the graph from an earlier one's */
    record Started(String run) implements RepairEvent {}

    record PhaseReached(int phase, long examined, long mended) implements RepairEvent {}

    record Finished(long examined, long mended) implements RepairEvent {}

    /** Trying again would not help. */
    record Abandoned(String code, String message) implements RepairEvent {}

    @Override
    default boolean endsJob() {
        return this instanceof Finished || this instanceof Abandoned;
    }
}
