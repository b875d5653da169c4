package dev.pergola.actors.job;

import dev.pergola.actors.journal.JournalEvent;
import dev.pergola.operations.JobState;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.Set;

/** The history of one job. */
sealed interface JobEvent extends JournalEvent {
    record Started(JobDefinition job) implements JobEvent {}

    /** The state is the job's own at that moment, since a step can end after its job was told to stop. */
    record Reached(Checkpoint checkpoint, JobState state) implements JobEvent {}

    record Became(JobState state) implements JobEvent {}

    record Failed(ErrorCode code, String message) implements JobEvent {
        /** A job that met one of these is tried again when the database is next opened. */
        private static final Set<ErrorCode> PASSING =
                Set.of(ErrorCode.DISK_FULL, ErrorCode.IO_ERROR, ErrorCode.COMMIT_OUTCOME_UNKNOWN, ErrorCode.OVERLOADED);

        static Failed of(CodedException error) {
            return new Failed(error.code(), String.valueOf(error.getMessage()));
        }
    }

    @Override
    default boolean endsJob() {
        if (this instanceof Reached reached) {
            return reached.state() != JobState.RUNNING;
        } else if (this instanceof Became became) {
            return became.state() != JobState.RUNNING;
        }
        return this instanceof Failed failed && !Failed.PASSING.contains(failed.code());
    }
}
