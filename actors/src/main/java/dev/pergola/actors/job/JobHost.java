package dev.pergola.actors.job;

import dev.pergola.storage.graph.RepairProgress;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.actor.typed.Behavior;

/** What jobs need of their database. No method blocks. */
public interface JobHost {
    /** Starts the parent of the jobs among the database's actors, and on their threads. */
    void startJobsActor(Behavior<?> parent);

    /** Goes on from the position that the graph has stored for this run, or else from the start. */
    RepairSteps repair(String graph, String run);

    /** One step at a time. */
    interface RepairSteps extends AutoCloseable {
        /** Has the graph's writer take a step between its commits. */
        CompletionStage<RepairProgress> next();

        /** Takes effect after a step that is under way. */
        @Override
        void close();
    }
}
