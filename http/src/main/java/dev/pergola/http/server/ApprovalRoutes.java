package dev.pergola.http.server;

import dev.pergola.access.Role;
import dev.pergola.http.wire.JsonObject;
import dev.pergola.http.wire.Operation;
import dev.pergola.http.wire.RecordForm;
import dev.pergola.http.wire.Schema;
import dev.pergola.operations.Approvals;
import dev.pergola.operations.MaintenanceStep;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import org.apache.pekko.http.javadsl.model.HttpResponse;

/** The routes of maintenance in two steps, and of its audit trail. */
final class ApprovalRoutes {
    private static final Schema STEP = RecordForm.schema(MaintenanceStep.class);
    private static final Schema STEPS = Schema.object("MaintenanceSteps").field("steps", STEP.list(), "Oldest first.");
    private static final Schema ACTOR = Schema.object().optional("actor", Schema.TEXT, "Recorded beside the token.");

    private ApprovalRoutes() {}

    static List<ApiRoute> all() {
        return List.of(
                route(
                        ApiRoute.post("/maintenance", Role.ADMIN, "Stages a repair, a checkpoint or a compaction.")
                                .takes(ACTOR.field(
                                                "action", Schema.choice(MaintenanceStep.Action.values()), "What to do.")
                                        .optional("graph", Schema.TEXT, "Only this graph."))
                                .gives(STEP),
                        ApprovalRoutes::stage),
                route(
                        ApiRoute.get("/maintenance", Role.ADMIN, "Lists the requests that are staged or being applied.")
                                .gives(STEPS),
                        (approvals, exchange) -> Map.of("steps", RecordForm.write(approvals.open()))),
                ApiRoute.post("/maintenance/{id}/approve", Role.ADMIN, "Applies a staged request, and waits for it.")
                        .takes(ACTOR)
                        .gives(STEP)
                        .givesLines()
                        .unqueued()
                        .to(ApprovalRoutes::approve),
                route(
                        ApiRoute.post("/maintenance/{id}/reject", Role.ADMIN, "Rejects a staged request.")
                                .takes(ACTOR.optional("reason", Schema.TEXT, "Why."))
                                .gives(STEP),
                        (approvals, exchange) ->
                                approvals.reject(idOf(exchange), actorOf(exchange), text(exchange.body(), "reason"))),
                route(
                        ApiRoute.get("/audit", Role.ADMIN, "Gives up to 1,000 entries of the audit trail.")
                                .query("after", Schema.INTEGER, "The number of the last entry that is not wanted.")
                                .gives(STEPS),
                        ApprovalRoutes::audit));
    }

    private static ApiRoute route(ApiRoute.Builder route, BiFunction<Approvals, Exchange, Object> call) {
        return route.unqueued()
                .to(exchange -> Replies.blocking(
                        exchange,
                        () -> RecordForm.write(
                                call.apply(exchange.database().operations().approvals(), exchange))));
    }

    private static MaintenanceStep stage(Approvals approvals, Exchange exchange) {
        JsonObject body = exchange.body();
        return approvals.stage(
                body.choice("action", MaintenanceStep.Action.values()),
                body.has("graph") ? body.text("graph") : null,
                actorOf(exchange));
    }

    /** As NDJSON, the reply has the progress, and then all that came of the work. */
    private static CompletionStage<HttpResponse> approve(Exchange exchange) {
        Approvals approvals = exchange.database().operations().approvals();
        long request = idOf(exchange);
        String actor = actorOf(exchange);
        return exchange.acceptsLines()
                ? exchange.written()
                        .progress(
                                exchange,
                                (progress, out) -> Operation.lastLine(
                                        approvals.approve(request, actor, progress), exchange.values()))
                : Replies.blocking(exchange, () -> RecordForm.write(approvals.approve(request, actor)));
    }

    private static Object audit(Approvals approvals, Exchange exchange) {
        String after = exchange.query("after");
        return Map.of(
                "steps",
                RecordForm.write(approvals.audit(after == null ? 0 : Exchange.integer(after, "entry's number"))));
    }

    private static long idOf(Exchange exchange) {
        return Exchange.integer(exchange.path("id"), "request's ID");
    }

    private static String actorOf(Exchange exchange) {
        return exchange.caller().actor(text(exchange.body(), "actor"));
    }

    private static String text(JsonObject body, String name) {
        return body.has(name) ? body.text(name) : "";
    }
}
