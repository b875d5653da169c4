package dev.pergola.http.client;

import dev.pergola.http.wire.Document;
import dev.pergola.http.wire.Operation;
import dev.pergola.http.wire.RecordForm;
import dev.pergola.operations.Approvals;
import dev.pergola.operations.MaintenanceStep;
import dev.pergola.operations.Progress;
import dev.pergola.operations.Settlement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The approvals of a database on a server. */
record RemoteApprovals(Transport transport) implements Approvals {
    @Override
    public MaintenanceStep stage(MaintenanceStep.Action action, @Nullable String graph, String actor) {
        return post(
                "", new Document().with("action", action).with("graph", graph).with("actor", actor));
    }

    @Override
    public MaintenanceStep approve(long request, String actor) {
        return post("/" + request + "/approve", new Document().with("actor", actor));
    }

    @Override
    public Settlement approve(long request, String actor, Progress progress) {
        return transport.lastLine(
                step("/" + request + "/approve", new Document().with("actor", actor)),
                line -> Operation.readRecord(line, progress, Settlement.class));
    }

    @Override
    public MaintenanceStep reject(long request, String actor, String reason) {
        return post(
                "/" + request + "/reject", new Document().with("actor", actor).with("reason", reason));
    }

    @Override
    public List<MaintenanceStep> open() {
        return steps(Request.get("/maintenance"));
    }

    @Override
    public List<MaintenanceStep> audit(long after) {
        return steps(Request.get("/audit").parameter("after", after));
    }

    private MaintenanceStep post(String path, Document body) {
        return transport.json(step(path, body), step -> RecordForm.read(step, MaintenanceStep.class));
    }

    private static Request step(String path, Document body) {
        return Request.post("/maintenance" + path, Request.Effect.COMMIT)
                .body(body)
                .inDoubt("See the audit trail.");
    }

    private List<MaintenanceStep> steps(Request request) {
        return transport.json(
                request,
                reply -> reply.objects("steps").stream()
                        .map(step -> RecordForm.read(step, MaintenanceStep.class))
                        .toList());
    }
}
