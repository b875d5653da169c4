package dev.pergola.actors;

import static java.util.Objects.requireNonNull;

import dev.pergola.actors.job.JobDefinition;
import dev.pergola.operations.JobStatus;
import dev.pergola.query.load.GraphImport;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.storage.bulk.BulkTarget;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.ImportRecord;
import dev.pergola.storage.graph.IndexRequest;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.graph.StagedImports;
import dev.pergola.storage.value.Blob;
import java.util.function.Consumer;

/** An import into a graph that has data: its caller's thread checks and stages the input, and then waits for the job. */
record BatchedImport(Database database, String name, OpenGraph graph, ImportProgress progress) {
    ImportSummary stage(GraphImport input, BulkTarget target) {
        return input.stage(target, this::createIndex, this::inWriter);
    }

    /**
     * Waits for a staged import, and only then notes that its end was reported. Until that, the same request is taken
     * for this import even if it says {@code again}, so a kill cannot make it double anything.
     */
    ImportRecord finish(Blob digest, double from) {
        JobDefinition job = ImportSteps.define(name, digest);
        while (!record(digest).isDone() || database.jobs().definition(job.id()) != null) {
            database.jobs().repeat(job);
            JobStatus ended = database.jobs()
                    .await(
                            job.id(),
                            (stage, part) ->
                                    progress.advanced("Writing batches", from + Math.max(0, part) * (1 - from)));
            if (!ended.isComplete()) {
                throw new CodedException(
                        ErrorCode.CANCELLED,
                        "The job " + job.id() + " was " + ended.state().text() + ", and the graph has a part of the"
                                + " input. Run the same import again to finish it.");
            }
            database.jobs().remove(job.id());
        }
        ImportRecord record = record(digest);
        inWriter(imports -> imports.reported(record));
        if (record.skipped() > 0) {
            throw new CodedException(
                    ErrorCode.IMPORT_ERROR,
                    "Other writes changed the graph after the input was checked, so " + record.skipped()
                            + " of its elements could not be stored. All others were imported.\n"
                            + String.join("\n", record.reasons()));
        }
        return record;
    }

    private ImportRecord record(Blob digest) {
        try (Snapshot snapshot = graph.store().acquire()) {
            return requireNonNull(ImportRecord.find(snapshot.view(), digest));
        }
    }

    private void createIndex(IndexRequest index) {
        graph.writer().inSteps(SchemaStatements.building(database, index)).awaitOrThrow();
    }

    private void inWriter(Consumer<StagedImports> work) {
        graph.writer().chore(() -> work.accept(graph.store().imports())).awaitOrThrow();
    }
}
