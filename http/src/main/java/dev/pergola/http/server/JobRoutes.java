package dev.pergola.http.server;

import dev.pergola.access.Role;
import dev.pergola.http.wire.JobFields;
import dev.pergola.http.wire.Schema;
import dev.pergola.operations.AlgorithmJob;
import dev.pergola.operations.JobStatus;
import dev.pergola.operations.Jobs;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** The routes that start, watch and steer jobs. */
final class JobRoutes {
    private static final String JOB = "/jobs/{id}";
    private static final String CHECKPOINTS = "checkpoints";
    private static final String ACTOR = "actor";

    private JobRoutes() {}

    static List<ApiRoute> all() {
        return List.of(
                pausing(ApiRoute.post(
                                "/jobs", Role.WRITE, "Starts an algorithm job, or resumes it if it was sent before."))
                        .takes(JobFields.REQUEST)
                        .withValuesInside(5)
                        .gives(JobFields.STATUS)
                        .to(exchange ->
                                Replies.blocking(exchange, () -> start(exchange).toMap())),
                ApiRoute.get("/jobs", Role.READ, "Lists the jobs.")
                        .unqueued()
                        .gives(Schema.object("Jobs").field("jobs", JobFields.STATUS.list(), "By ID."))
                        .to(exchange -> Replies.blocking(
                                exchange,
                                () -> Map.of(
                                        "jobs",
                                        exchange.database().jobs().list().stream()
                                                .map(JobStatus::toMap)
                                                .toList()))),
                ApiRoute.get(JOB, Role.READ, "Tells where a job stands.")
                        .unqueued()
                        .gives(JobFields.STATUS)
                        .to(exchange -> Replies.blocking(
                                exchange, () -> status(exchange).toMap())),
                ApiRoute.post(
                                JOB + "/await",
                                Role.READ,
                                "Streams a job's progress until it is done, paused or cancelled.")
                        .unqueued()
                        .givesLines()
                        .to(exchange -> exchange.written()
                                .progress(
                                        exchange,
                                        (progress, out) -> JobFields.lastLine(
                                                exchange.database().jobs().await(exchange.path("id"), progress)))),
                steering(
                        stopping(ApiRoute.post(JOB + "/pause", Role.WRITE, "Has a job stop at its next checkpoint.")),
                        (exchange, jobs) -> jobs.pause(exchange.path("id"), actor(exchange))),
                steering(
                        stopping(ApiRoute.post(JOB + "/cancel", Role.WRITE, "Has a job stop at once.")),
                        (exchange, jobs) -> jobs.cancel(exchange.path("id"), actor(exchange))),
                steering(
                        pausing(ApiRoute.post(
                                JOB + "/resume", Role.WRITE, "Has a job go on from its last checkpoint.")),
                        (exchange, jobs) -> jobs.resume(exchange.path("id"), checkpoints(exchange))),
                steering(ApiRoute.delete(JOB, Role.WRITE, "Removes a job that is not running."), (exchange, jobs) -> {
                    JobStatus last = status(exchange);
                    jobs.remove(last.id());
                    return last;
                }));
    }

    private static ApiRoute.Builder pausing(ApiRoute.Builder route) {
        return route.unqueued().query(CHECKPOINTS, Schema.INTEGER, "Pause after so many.");
    }

    private static ApiRoute.Builder stopping(ApiRoute.Builder route) {
        return route.query(ACTOR, Schema.TEXT, "For a repair: recorded in the audit trail, beside the token.");
    }

    private static String actor(Exchange exchange) {
        return exchange.caller().actor(exchange.query(ACTOR));
    }

    private static ApiRoute steering(ApiRoute.Builder route, BiFunction<Exchange, Jobs, JobStatus> change) {
        return route.unqueued()
                .gives(JobFields.STATUS)
                .to(exchange -> Replies.blocking(exchange, () -> {
                    String kind = status(exchange).kind();
                    if (exchange.caller().role() != Role.ADMIN
                            && !kind.equals("algorithms")
                            && !kind.equals("import")) {
                        throw new CodedException(
                                ErrorCode.FORBIDDEN, "Only the admin role may change a job of the kind " + kind + ".");
                    }
                    return change.apply(exchange, exchange.database().jobs()).toMap();
                }));
    }

    /** Its memory is held to the server's ceiling, as a query's is. */
    private static JobStatus start(Exchange exchange) {
        AlgorithmJob job = JobFields.readRequest(exchange.body());
        long most = exchange.services().options().ceiling().maxMemoryBytes();
        return exchange.database()
                .jobs()
                .start(job.withMaxMemoryBytes(Math.min(job.maxMemoryBytes(), most)), checkpoints(exchange));
    }

    private static JobStatus status(Exchange exchange) {
        return exchange.database().jobs().status(exchange.path("id"));
    }

    private static long checkpoints(Exchange exchange) {
        String given = exchange.query(CHECKPOINTS);
        return given == null ? Jobs.TO_THE_END : Exchange.integer(given, "number of checkpoints");
    }
}
