package dev.pergola.actors.job;

import dev.pergola.operations.JobState;
import dev.pergola.operations.JobStatus;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a job's events add up to.
 *
 * @param job null until it has started
 */
record JobRecord(
        @Nullable JobDefinition job,
        JobState state,
        Checkpoint checkpoint,
        long checkpoints,
        JobEvent.@Nullable Failed failure) {
    static final JobRecord NONE = new JobRecord(null, JobState.DONE, Checkpoint.START, 0, null);

    JobRecord after(JobEvent event) {
        if (event instanceof JobEvent.Started started) {
            return new JobRecord(started.job(), JobState.RUNNING, Checkpoint.START, 0, null);
        } else if (event instanceof JobEvent.Reached reached) {
            return new JobRecord(job, reached.state(), reached.checkpoint(), checkpoints + 1, null);
        } else if (event instanceof JobEvent.Became became) {
            return new JobRecord(job, became.state(), checkpoint, checkpoints, null);
        }
        return new JobRecord(job, JobState.FAILED, checkpoint, checkpoints, (JobEvent.Failed) event);
    }

    JobStatus status() {
        return status(checkpoint.stage(), checkpoint.fraction());
    }

    JobStatus status(String stage, double fraction) {
        JobDefinition started = Objects.requireNonNull(job);
        return new JobStatus(
                started.id(),
                started.kind(),
                started.graph(),
                state,
                stage,
                fraction,
                checkpoints,
                checkpoint.result(),
                failure == null ? null : failure.code().text(),
                failure == null ? null : failure.message());
    }
}
