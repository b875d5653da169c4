package dev.pergola.actors;

import dev.pergola.actors.job.JobHost;
import dev.pergola.storage.graph.Repair;
import dev.pergola.storage.graph.RepairProgress;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.actor.typed.Behavior;
import org.jspecify.annotations.Nullable;

/** Gives jobs a place among the database's actors, and their turns at its writers. */
record DatabaseJobHost(Database database, ActorTree tree) implements JobHost {
    @Override
    public void startJobsActor(Behavior<?> parent) {
        tree.tell(new DatabaseActor.StartJobs(parent));
    }

    @Override
    public RepairSteps repair(String graph, String run) {
        return new Steps(
                CompletableFuture.supplyAsync(() -> ChosenGraphs.enter(database, graph), Background.UNBOUNDED), run);
    }

    /** The repair passes between the job's thread and the writer's with each ticket, so they never have it at once. */
    private static final class Steps implements RepairSteps {
        private final CompletableFuture<OpenGraph> graph;
        private final String run;
        private CompletableFuture<?> lastStep;
        private @Nullable Repair repair;
        private @Nullable RepairProgress progress;

        Steps(CompletableFuture<OpenGraph> graph, String run) {
            this.graph = graph;
            this.run = run;
            this.lastStep = graph;
        }

        @Override
        public CompletionStage<RepairProgress> next() {
            CompletableFuture<RepairProgress> step = graph.thenCompose(
                            open -> open.writer().chore(() -> step(open)).answer())
                    .thenApply(answered -> Objects.requireNonNull(progress));
            lastStep = step;
            return step;
        }

        @Override
        public void close() {
            Waits.then(lastStep, () -> {
                if (repair != null) {
                    repair.close();
                }
                if (!graph.isCompletedExceptionally()) {
                    graph.join().leave();
                }
            });
        }

        private void step(OpenGraph open) {
            if (repair == null) {
                repair = open.store().repair(run);
            }
            progress = repair.step();
        }
    }
}
