package dev.pergola.actors.job;

import dev.pergola.operations.JobState;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.List;

/** Something asked of a job. */
interface Order {
    /** What happens, if the job's record is this. It throws to refuse. */
    List<JobEvent> eventsFor(JobRecord record);

    /** Starts the job, or resumes the same one. */
    static Order start(JobDefinition job) {
        return record -> {
            if (record.job() == null) {
                return List.of(new JobEvent.Started(job));
            } else if (!job.equals(record.job())) {
                throw new CodedException(
                        ErrorCode.REQUEST_CONFLICT,
                        "The job " + job.id() + " was started with another request. Choose a new ID, or remove that"
                                + " job first.");
            }
            return become(job.id(), JobState.RUNNING).eventsFor(record);
        };
    }

    /** Starts the job afresh, unless one of its ID is not done, which it resumes. */
    static Order repeat(JobDefinition job) {
        return record -> record.state() == JobState.DONE
                ? List.of(new JobEvent.Started(job))
                : become(job.id(), JobState.RUNNING).eventsFor(record);
    }

    static Order become(String id, JobState state) {
        return record -> {
            if (record.job() == null) {
                throw notFound(id);
            }
            return record.state() == state || record.state() == JobState.DONE
                    ? List.of()
                    : List.of(new JobEvent.Became(state));
        };
    }

    static CodedException notFound(String id) {
        return new CodedException(ErrorCode.NOT_FOUND, "There is no job with the ID " + id + ". List the jobs.");
    }
}
