package dev.pergola.actors;

import dev.pergola.actors.job.Checkpoint;
import dev.pergola.actors.job.JobDefinition;
import dev.pergola.actors.job.JobSteps;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.ImportRecord;
import dev.pergola.storage.value.Blob;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The batches of a staged import as a job. The graph itself stores the exact position, in the commit of each batch, so
 * a step that is taken again goes on from there.
 */
final class ImportSteps implements JobSteps {
    static final String KIND = "import";

    private static final int BATCHES_PER_CHECKPOINT = 16;
    private static final int DIGITS_IN_ID = 12;

    private final OpenGraph graph;
    private final Blob digest;
    private final String stage;
    private @Nullable ImportRecord reached;

    ImportSteps(Database database, JobDefinition job) {
        this.digest =
                new Blob(HexFormat.of().parseHex(String.valueOf(job.request().get("digest"))));
        this.stage = "importing into " + job.graph();
        this.graph = ChosenGraphs.enter(database, job.graph());
    }

    static JobDefinition define(String graph, Blob digest) {
        String digits = HexFormat.of().formatHex(digest.bytes());
        return new JobDefinition(
                KIND + " " + graph + " " + digits.substring(0, DIGITS_IN_ID), KIND, graph, Map.of("digest", digits));
    }

    @Override
    public Checkpoint step(Checkpoint from, Control control) {
        for (int batches = 1; ; batches++) {
            control.checkCancelled();
            graph.writer()
                    .chore(() -> reached = graph.store().imports().step(digest))
                    .throwIfFailed();
            ImportRecord record = reached;
            if (record == null) {
                throw new CodedException(
                        ErrorCode.IMPORT_ERROR, "The graph was replaced before this import ended. Import again.");
            }
            double fraction = record.isDone() ? 1 : (double) record.batchesDone() / record.batches();
            control.advanced(stage, fraction);
            if (record.isDone() || batches == BATCHES_PER_CHECKPOINT) {
                Map<String, Object> result = Map.of(
                        "batches", record.batches(), "batchesDone", record.batchesDone(), "skipped", record.skipped());
                return new Checkpoint(stage, fraction, Map.of(), result, record.isDone());
            }
        }
    }

    @Override
    public void close() {
        graph.leave();
    }
}
