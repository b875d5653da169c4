package dev.pergola.actors.job;

import dev.pergola.actors.journal.Journal;
import dev.pergola.actors.journal.OpenJournal;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/** What a database sets up for its first job: the open journal, and the jobs' parent. */
final class JobLauncher {
    /** A job's actor, from when it is asked for. */
    static final class Launched {
        private final JobRun run;
        private final CompletableFuture<ActorRef<JobActor.Command>> actor = new CompletableFuture<>();

        private Launched(JobRun run) {
            this.run = run;
        }

        JobRun run() {
            return run;
        }

        /** Never completes if the actor stops first. */
        CompletableFuture<JobRecord> send(Order order, long checkpoints) {
            return actor.thenCompose(started -> {
                CompletableFuture<JobRecord> obeyed = new CompletableFuture<>();
                started.tell(new JobActor.Obey(order, checkpoints, obeyed));
                return obeyed;
            });
        }
    }

    private final OpenJournal journal;
    private final CompletableFuture<ActorRef<JobsActor.Start>> parent = new CompletableFuture<>();

    JobLauncher(Journal journal, JobHost host) {
        this.journal = new OpenJournal(journal);
        host.startJobsActor(Behaviors.<JobsActor.Start>setup(context -> {
            parent.complete(context.getSelf());
            return JobsActor.create();
        }));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // If the parent never starts, closing the jobs answers everyone.
    Launched launch(String id, JobRun run, Consumer<@Nullable Throwable> whenStopped) {
        Launched launched = new Launched(run);
        JobsActor.Start start =
                new JobsActor.Start(JobActor.create(journal.persistenceId(id), run), launched.actor, whenStopped);
        parent.thenAccept(actor -> actor.tell(start));
        return launched;
    }

    void close() {
        journal.close();
    }
}
