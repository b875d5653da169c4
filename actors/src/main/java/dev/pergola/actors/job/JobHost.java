package dev.pergola.actors.job;

import dev.pergola.storage.error.CodedException;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import org.apache.pekko.actor.typed.Behavior;

/** What jobs need of their database. */
public interface JobHost {
    /** Starts the parent of the jobs among the database's actors, and on their threads. */
    void startJobsActor(Behavior<?> parent);

    /** For steps, which block. */
    Executor threads();

    /**
     * The work of the job's kind. It may block.
     *
     * @param workspace a folder that the job may create; it outlives a kill, and is deleted when the job is done
     */
    JobSteps open(JobDefinition job, Path workspace);

    /** Whether an unfinished job goes on when its database is opened. If not, it is paused. */
    boolean mayGoOn(JobDefinition job);

    CodedException coded(Throwable thrown);
}
