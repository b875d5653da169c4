package dev.pergola.actors;

import dev.pergola.actors.job.Checkpoint;
import dev.pergola.actors.job.JobDefinition;
import dev.pergola.actors.job.JobSteps;
import dev.pergola.operations.JobStatus;
import dev.pergola.operations.RepairSummary;
import dev.pergola.query.search.SearchCheck;
import dev.pergola.query.search.SearchIndexes;
import dev.pergola.storage.graph.Repair;
import dev.pergola.storage.graph.RepairProgress;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.IndexDefinition;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A graph's repair as a job, with a checkpoint for each phase. The graph itself stores the exact position, in the batch
 * of each change. The repair passes between the job's thread and the writer's with each ticket.
 */
final class RepairSteps implements JobSteps {
    static final String KIND = "repair";

    private final OpenGraph graph;
    private final JobDefinition job;
    private @Nullable Repair repair;
    private @Nullable RepairProgress progress;

    RepairSteps(Database database, JobDefinition job) {
        this.graph = ChosenGraphs.enter(database, job.graph());
        this.job = job;
    }

    /** The run tells this repair's position in the graph from an earlier one's. */
    static JobDefinition define(String graph) {
        return new JobDefinition(
                KIND + " " + graph, KIND, graph, Map.of("run", UUID.randomUUID().toString()));
    }

    static RepairSummary summary(JobStatus done) {
        Map<String, Object> result = done.result();
        return new RepairSummary(
                done.graph(), (Long) result.getOrDefault("examined", 0L), (Long) result.getOrDefault("mended", 0L));
    }

    @Override
    public Checkpoint step(Checkpoint from, Control control) {
        long phase = (Long) from.position().getOrDefault("phase", 0L);
        long keys = keysToExamine();
        String stage = "repairing " + job.graph();
        while (true) {
            control.checkCancelled();
            Ticket ticket = graph.writer().chore(this::stepInWriter);
            ticket.throwIfFailed();
            RepairProgress reached = Objects.requireNonNull(progress);
            double fraction = KeyEstimate.fraction(reached.examined(), keys);
            control.advanced(stage, fraction);
            if (reached.isDone() || reached.phase() > phase) {
                return new Checkpoint(
                        stage,
                        reached.isDone() ? 1 : fraction,
                        Map.of("phase", (long) reached.phase()),
                        Map.of(
                                "examined",
                                reached.examined(),
                                "mended",
                                reached.mended() + (reached.isDone() ? mendSearchIndexes(control) : 0)),
                        reached.isDone());
            }
        }
    }

    @Override
    public void close() {
        try {
            if (repair != null) {
                repair.close();
            }
        } finally {
            graph.leave();
        }
    }

    /** Last, since they are compared with what the mended keys and pages give. */
    private long mendSearchIndexes(Control control) {
        long mended = 0;
        try (Snapshot snapshot = graph.store().acquire()) {
            for (IndexDefinition index : SearchIndexes.ready(snapshot.reader())) {
                mended += new SearchCheck(index, snapshot.reader(), control::checkCancelled).mend() ? 1 : 0;
            }
        }
        return mended;
    }

    private void stepInWriter() {
        if (repair == null) {
            repair = graph.store().repair(String.valueOf(job.request().get("run")));
        }
        progress = repair.step();
    }

    /** A repair walks every key, and the records once more to count them. */
    private long keysToExamine() {
        try (Snapshot snapshot = graph.store().acquire()) {
            GraphHeader header = snapshot.header();
            return KeyEstimate.of(header)
                    + header.counts(ElementKind.VERTEX).total()
                    + header.counts(ElementKind.EDGE).total();
        }
    }
}
