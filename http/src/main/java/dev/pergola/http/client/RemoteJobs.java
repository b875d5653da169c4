package dev.pergola.http.client;

import dev.pergola.http.wire.Document;
import dev.pergola.http.wire.JobFields;
import dev.pergola.http.wire.Values;
import dev.pergola.operations.AlgorithmJob;
import dev.pergola.operations.JobStatus;
import dev.pergola.operations.Jobs;
import dev.pergola.operations.Progress;
import java.util.List;

/** The jobs of a database on a server. */
record RemoteJobs(Transport transport) implements Jobs {
    @Override
    public JobStatus start(AlgorithmJob job, long checkpoints) {
        Document request = Call.coded(() -> Values.normalized(job.toMap()));
        return statusFrom(pausing(Request.post("/jobs", Request.Effect.PASSING), checkpoints)
                .body(request)
                .inDoubt("Start the same job again: that resumes it if it has begun."));
    }

    @Override
    public List<JobStatus> list() {
        return transport.json(
                Request.get("/jobs"),
                reply -> reply.objects("jobs").stream()
                        .map(JobFields::readStatus)
                        .toList());
    }

    @Override
    public JobStatus status(String id) {
        return statusFrom(Request.get(pathOf(id)));
    }

    @Override
    public JobStatus await(String id, Progress progress) {
        return transport.lastLine(
                Request.post(pathOf(id) + "/await", Request.Effect.NONE), line -> JobFields.readLine(line, progress));
    }

    @Override
    public JobStatus pause(String id, String actor) {
        return statusFrom(
                Request.post(pathOf(id) + "/pause", Request.Effect.COMMIT).parameter("actor", actor));
    }

    @Override
    public JobStatus cancel(String id, String actor) {
        return statusFrom(
                Request.post(pathOf(id) + "/cancel", Request.Effect.COMMIT).parameter("actor", actor));
    }

    @Override
    public JobStatus resume(String id, long checkpoints) {
        return statusFrom(pausing(Request.post(pathOf(id) + "/resume", Request.Effect.COMMIT), checkpoints));
    }

    @Override
    public void remove(String id) {
        statusFrom(Request.delete(pathOf(id), Request.Effect.COMMIT));
    }

    private JobStatus statusFrom(Request request) {
        return transport.json(request, JobFields::readStatus);
    }

    private static Request pausing(Request request, long checkpoints) {
        return request.parameter("checkpoints", checkpoints == TO_THE_END ? null : checkpoints);
    }

    private static String pathOf(String id) {
        return "/jobs" + Request.segment(id);
    }
}
