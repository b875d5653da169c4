package dev.pergola.operations;

import java.util.List;

/**
 * A database's durable jobs. Thread-safe. A change of state is durable when its call returns. An unknown ID is
 * {@code not_found}. Pausing, cancelling or resuming a job that is done changes nothing.
 */
public interface Jobs {
    /** As a number of checkpoints: do not pause. */
    long TO_THE_END = Long.MAX_VALUE;

    default JobStatus start(AlgorithmJob job) {
        return start(job, TO_THE_END);
    }

    /**
     * Starts a job, which pauses after so many checkpoints, and does not wait for it. The same request again resumes that
     * job, or changes nothing if it is done; another request with its ID is a {@code request_conflict}.
     */
    JobStatus start(AlgorithmJob job, long checkpoints);

    /** Every job that has not been removed, by ID. */
    List<JobStatus> list();

    JobStatus status(String id);

    default JobStatus await(String id) {
        return await(id, Progress.NONE);
    }

    /**
     * Waits until the job is done, paused or cancelled, and throws its error if it fails. An interrupt ends the wait
     * with {@code cancelled}, and leaves the job running.
     */
    JobStatus await(String id, Progress progress);

    /** Has the job stop at its next checkpoint, so that no work is lost. */
    default JobStatus pause(String id) {
        return pause(id, "");
    }

    /** The same in an actor's name, which the trail of {@link Approvals} records for a repair. */
    JobStatus pause(String id, String actor);

    /** Has the job stop at once, and drop the work since its last checkpoint. What it has published stays. */
    default JobStatus cancel(String id) {
        return cancel(id, "");
    }

    /** The same in an actor's name, as for {@link #pause(String, String)}. */
    JobStatus cancel(String id, String actor);

    default JobStatus resume(String id) {
        return resume(id, TO_THE_END);
    }

    /** Has the job go on from its last checkpoint, and pause after this many more. */
    JobStatus resume(String id, long checkpoints);

    /** Deletes the record and the workspace of a job that is not running, and frees its ID. */
    void remove(String id);
}
