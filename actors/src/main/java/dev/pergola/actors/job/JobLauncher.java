package dev.pergola.actors.job;

import dev.pergola.actors.journal.Journal;
import dev.pergola.actors.journal.OpenJournal;
import dev.pergola.storage.graph.RepairProgress;
import dev.pergola.storage.keyspace.Keyspace;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** What a database sets up for its first job: the journal, and the jobs' parent. */
final class JobLauncher {
    private final JobHost host;
    private final OpenJournal journal;
    private final CompletableFuture<ActorRef<JobsActor.Start>> parent = new CompletableFuture<>();

    JobLauncher(Keyspace keys, JobHost host) {
        this.host = host;
        this.journal = new OpenJournal(new Journal(keys, new JobCodec()));
        host.startJobsActor(Behaviors.<JobsActor.Start>setup(context -> {
            parent.complete(context.getSelf());
            return JobsActor.create();
        }));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // If the parent never starts, closing the jobs answers everyone.
    void repair(String job, String graph, JobRun<RepairProgress> run, Runnable whenStopped) {
        JobsActor.Start start =
                new JobsActor.Start(RepairJob.create(journal.persistenceId(job), graph, host, run), run, whenStopped);
        parent.thenAccept(actor -> actor.tell(start));
    }

    void close() {
        journal.close();
    }
}
