package dev.pergola.cli.terminal;

import dev.pergola.operations.JobState;
import dev.pergola.operations.JobStatus;
import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** The ways to print jobs. */
public enum JobReports {
    TABLE,
    JSON;

    public void printAll(List<JobStatus> jobs, Console console) {
        if (this == JSON) {
            console.print(json(jobs.stream().map(JobStatus::toMap).toList()) + "\n");
        } else if (jobs.isEmpty()) {
            console.note("There are no jobs.");
        } else {
            jobs.forEach(job -> console.print(line(job)));
        }
    }

    public void print(JobStatus job, Console console) {
        if (this == JSON) {
            console.print(json(job.toMap()) + "\n");
            return;
        }
        console.print(line(job));
        job.result().forEach((name, value) -> {
            if (value instanceof Map<?, ?> parts) {
                parts.forEach((part, details) -> console.print(detail(String.valueOf(part), json(details))));
            } else {
                console.print(detail(name, value instanceof String text ? text : json(value)));
            }
        });
    }

    private static String line(JobStatus job) {
        String where = job.stage() + (job.fraction() < 0 ? "" : ", " + (int) (100 * job.fraction()) + "%");
        String rest = job.isComplete()
                ? ""
                : " (" + (job.state() == JobState.FAILED ? job.errorCode() + ": " + job.errorMessage() : where) + ")";
        return ControlCharacters.escapeInCell(job.id() + ": " + job.kind() + " on " + job.graph() + ", "
                        + job.state().text() + rest)
                + "\n";
    }

    private static String detail(String name, String value) {
        return "  " + ControlCharacters.escapeInCell(name + ": " + value) + "\n";
    }

    private static String json(Object value) {
        return new String(Json.bytes(json -> JsonValueWriter.PLAIN.write(json, value)), StandardCharsets.UTF_8);
    }
}
