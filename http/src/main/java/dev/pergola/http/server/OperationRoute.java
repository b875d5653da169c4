package dev.pergola.http.server;

import dev.pergola.PergolaException;
import dev.pergola.http.wire.Operation;
import dev.pergola.operations.Operations;
import java.io.OutputStream;
import java.util.List;
import org.apache.pekko.http.javadsl.model.HttpRequest;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.MediaTypes;
import org.slf4j.LoggerFactory;

/** {@code POST /v1/db/{db}/operations/NAME}. No request names a path. */
final class OperationRoute {
    private OperationRoute() {}

    /** @param path the segments after the database's name */
    static boolean matches(List<String> path) {
        return path.size() == 2
                && path.get(0).equals("operations")
                && (path.get(1).equals(Operation.BACKUP)
                        || Operation.named(path.get(1)).isPresent());
    }

    static HttpResponse respond(
            Operations operations, String name, WrittenReplies replies, HttpRequest request, Connection connection) {
        replies.requireRoom();
        if (name.equals(Operation.BACKUP)) {
            return replies.ofBytes(
                    MediaTypes.APPLICATION_ZIP.toContentType(),
                    out -> backUp(operations, out),
                    () -> {},
                    request,
                    connection);
        }
        Operation<?> operation = Operation.named(name).orElseThrow();
        String graph = request.getUri().query().get("graph").orElse(null);
        return replies.ofLines(
                (progress, out) -> operation.run(operations, graph, progress), () -> {}, request, connection);
    }

    private static void backUp(Operations operations, OutputStream out) {
        try {
            operations.streamBackup(out);
        } catch (PergolaException e) {
            // The client has gone, or the archive has told it why it failed.
            LoggerFactory.getLogger(OperationRoute.class).debug("A backup ended early.", e);
        }
    }
}
