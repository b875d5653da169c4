package dev.pergola.http.server;

import dev.pergola.GraphFiles;
import dev.pergola.actors.Background;
import dev.pergola.http.wire.ExportReply;
import dev.pergola.http.wire.ImportParameters;
import dev.pergola.operations.Progress;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.http.javadsl.model.ContentTypes;
import org.apache.pekko.http.javadsl.model.HttpRequest;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.headers.RawHeader;

/** {@code POST /v1/db/{db}/export}. If the export fails on the way, the connection breaks off before the body's end. */
final class ExportRoute {
    static final String PATH = "export";

    private static final Set<String> PARAMETERS = Set.of("graph", "format", "raw");

    private ExportRoute() {}

    static CompletionStage<HttpResponse> respond(
            GraphFiles database, WrittenReplies replies, HttpRequest request, Connection connection) {
        Map<String, String> parameters = request.getUri().query().toMap();
        if (!PARAMETERS.containsAll(parameters.keySet())) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT, "An export has only the parameters graph, format and raw.");
        }
        ExportFormat format = ExportFormat.named(
                parameters.getOrDefault("format", "json"), ImportParameters.flag(parameters.get("raw")));
        replies.requireRoom();
        return CompletableFuture.supplyAsync(
                        () -> database.export(parameters.get("graph"), format), Background.UNBOUNDED)
                .thenApply(export -> replies.ofBytes(
                                ContentTypes.parse(ExportReply.mediaType(format)),
                                out -> export.writeTo(out, Progress.NONE),
                                export::close,
                                request,
                                connection)
                        .addHeader(RawHeader.create(ExportReply.VERTICES_HEADER, String.valueOf(export.vertices())))
                        .addHeader(RawHeader.create(ExportReply.EDGES_HEADER, String.valueOf(export.edges()))));
    }
}
