package dev.pergola.actors.journal;

/** Something that happened to a job. */
public interface JournalEvent {
    /** Whether the job has nothing to resume after this event. */
    boolean endsJob();
}
