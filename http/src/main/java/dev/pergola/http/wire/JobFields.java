package dev.pergola.http.wire;

import dev.pergola.operations.AlgorithmJob;
import dev.pergola.operations.JobState;
import dev.pergola.operations.JobStatus;
import dev.pergola.operations.Progress;
import java.util.Optional;

/** Jobs in JSON. {@link AlgorithmJob#toMap} and {@link JobStatus#toMap} write them. */
public final class JobFields {
    private static final Schema OUTPUT = Schema.object("JobOutput")
            .field("algorithm", Schema.TEXT, "As for CALL.")
            .optional("name", Schema.TEXT, "The column or property; the algorithm's name unless it is given.")
            .optional("arguments", Schema.MAP, "As for CALL.");

    public static final Schema REQUEST = Schema.object("AlgorithmJob")
            .field("operationId", Schema.TEXT, "The job's ID.")
            .optional("graph", Schema.TEXT, "The graph, if the database has several.")
            .optional("outputs", OUTPUT.list(), "What to compute. Without any, the standard set.")
            .optional("selection", Schema.MAP, "The arguments that all outputs share.")
            .optional("table", Schema.TEXT, "The table to publish to. Without one, the vertices get the values.")
            .optional("versionProperty", Schema.TEXT, "The property that tells which run a vertex's values are from.")
            .optional("maxMemoryBytes", Schema.INTEGER, "The most memory.");

    public static final Schema STATUS = Schema.object("Job")
            .field("id", Schema.TEXT, "Its ID.")
            .field("kind", Schema.TEXT, "Such as algorithms or repair.")
            .field("graph", Schema.TEXT, "The graph that it works on.")
            .field("state", Schema.choice(JobState.values()), "Where it stands.")
            .field("stage", Schema.TEXT, "What it is doing, or last did.")
            .field("fraction", Schema.NUMBER, "How much of that is done; -1 if that is not known.")
            .field("checkpoints", Schema.INTEGER, "How many it has passed.")
            .field("result", Schema.MAP, "What it has found or done so far.")
            .optional("errorCode", Schema.TEXT, "Why it failed.")
            .optional("errorMessage", Schema.TEXT, "Why it failed.");

    private JobFields() {}

    public static AlgorithmJob readRequest(JsonObject request) {
        if (request.has("outputs")) {
            request.objects("outputs").forEach(output -> output.fitting(OUTPUT));
        }
        return AlgorithmJob.fromMap(request.fields());
    }

    public static JobStatus readStatus(JsonObject job) {
        return new JobStatus(
                job.text("id"),
                job.text("kind"),
                job.text("graph"),
                job.choice("state", JobState.values()),
                job.text("stage"),
                job.real("fraction"),
                job.integer("checkpoints"),
                job.presentValues("result"),
                job.has("errorCode") ? job.text("errorCode") : null,
                job.has("errorMessage") ? job.text("errorMessage") : null);
    }

    /** The last line of a wait for a job. */
    public static byte[] lastLine(JobStatus job) {
        return Values.PLAIN.write(new Document().with("done", true).with("job", job.toMap()));
    }

    /** Returns the job or throws its error, if the line is the last. Otherwise it passes the progress on. */
    public static Optional<JobStatus> readLine(String line, Progress progress) {
        JsonObject fields = Operation.parse(line, progress);
        return fields.has("done") ? Optional.of(readStatus(fields.object("job"))) : Optional.empty();
    }
}
