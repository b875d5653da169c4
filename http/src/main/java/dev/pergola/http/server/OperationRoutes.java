package dev.pergola.http.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pergola.PergolaException;
import dev.pergola.access.Role;
import dev.pergola.http.wire.Operation;
import dev.pergola.http.wire.Schema;
import dev.pergola.operations.Operations;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.MediaTypes;

/** {@code POST /v1/db/{db}/operations/NAME}. No request names a path. */
final class OperationRoutes {
    private OperationRoutes() {}

    static List<ApiRoute> all() {
        return List.of(
                lines(
                        Operation.CHECK,
                        at(Operation.CHECK.name(), Role.ADMIN, "Checks every block and invariant.")
                                .query("graph", Schema.TEXT, "Only this graph.")),
                lines(
                        Operation.UNFINISHED_JOBS,
                        at(Operation.UNFINISHED_JOBS.name(), Role.READ, "Names the jobs that have not ended.")),
                lines(
                        Operation.ACTIVITY,
                        at(Operation.ACTIVITY.name(), Role.READ, "Counts the running queries, leases and sessions.")),
                at(Operation.BACKUP, Role.ADMIN, "Streams a backup as a ZIP archive.")
                        .gives(Operation.BACKUP_MEDIA_TYPE, Schema.FILE)
                        .to(OperationRoutes::backUp));
    }

    private static ApiRoute.Builder at(String name, Role role, String summary) {
        return ApiRoute.post("/operations/" + name, role, summary).unqueued();
    }

    private static ApiRoute lines(Operation<?> operation, ApiRoute.Builder route) {
        return route.givesLines().to(exchange -> {
            Operations operations = exchange.database().operations();
            return exchange.written()
                    .progress(exchange, (progress, out) -> operation.run(operations, exchange.graphName(), progress));
        });
    }

    private static CompletionStage<HttpResponse> backUp(Exchange exchange) {
        WrittenReplies replies = exchange.written();
        replies.takeRoom(exchange);
        WrittenReplies.Bytes archive = out -> {
            try {
                exchange.database().operations().streamBackup(out);
            } catch (PergolaException e) {
                // The client has gone, or the archive has told it why it failed.
                exchange.timeline.fail(e.errorCode());
            }
        };
        return completedFuture(
                replies.ofBytes(MediaTypes.APPLICATION_ZIP.toContentType(), archive, () -> {}, exchange));
    }
}
