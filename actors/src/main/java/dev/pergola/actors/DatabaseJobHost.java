package dev.pergola.actors;

import dev.pergola.actors.job.JobDefinition;
import dev.pergola.actors.job.JobHost;
import dev.pergola.actors.job.JobSteps;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import org.apache.pekko.actor.typed.Behavior;

/** Gives jobs a place among the database's actors, and knows their kinds. */
record DatabaseJobHost(Database database, ActorTree tree) implements JobHost {
    @Override
    public void startJobsActor(Behavior<?> parent) {
        tree.tell(new DatabaseActor.StartJobs(parent));
    }

    @Override
    public Executor threads() {
        return Background.UNBOUNDED;
    }

    @Override
    public JobSteps open(JobDefinition job, Path workspace) {
        return switch (job.kind()) {
            case AlgorithmSteps.KIND -> new AlgorithmSteps(database, job, workspace);

            case RepairSteps.KIND -> new RepairSteps(database, job);
            case ImportSteps.KIND -> new ImportSteps(database, job);
            default ->
                throw new CodedException(
                        ErrorCode.UNSUPPORTED_FORMAT,
                        "This release of Pergola has no job of the kind " + job.kind() + ". Use a newer one.");
        };
    }

    /** A repair whose request has ended in the audit trail would otherwise run without an entry. */
    @Override
    public boolean mayGoOn(JobDefinition job) {
        return !job.kind().equals(RepairSteps.KIND) || database.approvals().isRepairing(job.graph());
    }

    @Override
    public CodedException coded(Throwable thrown) {
        return database.isClosed() ? Failures.closed() : Failures.coded(thrown);
    }
}
