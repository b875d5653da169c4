package dev.pergola.http.server;

import dev.pergola.GraphFiles;
import dev.pergola.access.Role;
import dev.pergola.http.wire.Headers;
import dev.pergola.http.wire.ImportParameters;
import dev.pergola.http.wire.ImportReply;
import dev.pergola.http.wire.Schema;
import dev.pergola.operations.Progress;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.DatabaseFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.apache.pekko.http.javadsl.model.HttpResponse;

/** {@code POST /v1/db/{db}/import}. The body holds the files, and the reply, which is NDJSON, begins once they are in. */
final class ImportRoute {

    /** They share the memory that one import has in a process of its own. */
    private static final int MAX_RUNNING = 2;

    private static final int REJECTS_BYTES_PER_LINE = 48 << 10;

    private static final Pattern COUNT = Pattern.compile("[0-9]+");

    private final Semaphore turns = new Semaphore(MAX_RUNNING);

    ApiRoute route() {
        ApiRoute.Builder route = ApiRoute.post(
                        "/import", Role.WRITE, "Imports the files of a form, or the one that is the body.")
                .unqueued()
                .takes(
                        "multipart/form-data",
                        Schema.object()
                                .optional("file", Schema.FILE, "A whole graph.")
                                .optional("nodes", Schema.FILE, "Vertices. The part may also be named nodes:Label.")
                                .optional("edges", Schema.FILE, "Edges. The part may also be named edges:LABEL."))
                .takes("*/*", Schema.VALUE)
                .givesLines();
        ImportParameters.names().forEach(name -> route.query(name, Schema.TEXT, "As for pergola import."));
        return route.to(this::respond);
    }

    /** Throws, with the body unread, if the request is refused. */
    private CompletionStage<HttpResponse> respond(Exchange exchange) {
        Map<String, String> parameters = exchange.parameters();
        ImportRequest.Builder builder = ImportParameters.read(parameters);
        Upload upload = new Upload(DatabaseFolder.scratchOf(exchange.served().folder()), builder);
        if (!turns.tryAcquire()) {
            upload.close();
            throw new CodedException(
                    ErrorCode.OVERLOADED, "The server is running " + MAX_RUNNING + " imports. Try again after one.");
        }
        exchange.lifetime.whenOver(upload::cancel);
        Runnable end = () -> {
            upload.close();
            turns.release();
        };
        return CompletableFuture.completedFuture(exchange.request().entity())
                .thenCompose(body -> upload.receive(body, exchange.services().system()))
                .handle((received, failure) -> {
                    if (failure != null) {
                        end.run();
                        return Replies.failure(exchange, refusal(failure));
                    }
                    return exchange.written()
                            .ofLines(
                                    (progress, out) -> run(
                                            exchange.database(),
                                            parameters,
                                            builder,
                                            upload,
                                            listener(exchange, progress, out),
                                            out),
                                    end,
                                    exchange);
                });
    }

    private static byte[] run(
            GraphFiles database,
            Map<String, String> parameters,
            ImportRequest.Builder builder,
            Upload upload,
            ImportProgress progress,
            OutputStream out)
            throws IOException {
        try (InputStream standardInput = upload.standardInput()) {
            builder.standardInput(standardInput)
                    .rejects(ImportParameters.flag(parameters.get(ImportParameters.REJECTS)) ? upload.rejects() : null)
                    .memoryBytes(builder.build().memoryBytes() / MAX_RUNNING);
            ImportSummary summary =
                    database.importFiles(parameters.get(ImportParameters.GRAPH), builder.build(), progress);
            return ImportReply.lastLine(summary.withWarnings(
                    summary.warnings().stream().map(upload::withoutPaths).toList()));
        } finally {
            sendRejects(upload.rejects(), out);
        }
    }

    /** If the client asks for that, each new stage waits until it has been heard of. A count makes no stage new. */
    private static ImportProgress listener(Exchange exchange, Progress unpaced, OutputStream out) {
        if (!Exchange.header(exchange.request(), Headers.PACED).equals("true")) {
            return unpaced::advanced;
        }
        Pace pace = new Pace(exchange.lifetime);
        exchange.pace = pace;
        Set<String> begun = ConcurrentHashMap.newKeySet();
        return (stage, fraction) -> {
            if (begun.add(COUNT.matcher(stage).replaceAll(""))) {
                WrittenReplies.send(ImportReply.waitingLine(stage, fraction), out);
                pace.await();
            } else {
                unpaced.advanced(stage, fraction);
            }
        };
    }

    private static void sendRejects(Path file, OutputStream out) throws IOException {
        if (Files.exists(file)) {
            try (InputStream rejects = Files.newInputStream(file)) {
                byte[] piece;
                do {
                    piece = rejects.readNBytes(REJECTS_BYTES_PER_LINE);
                    out.write(ImportReply.rejectsLine(piece));
                } while (piece.length == REJECTS_BYTES_PER_LINE);
            }
        }
    }

    private static Throwable refusal(Throwable failure) {
        Throwable cause = failure;
        while (!(cause instanceof CodedException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof IOException disk) {
            return DiskErrors.failed("keep", Path.of("the upload"), disk);
        }
        return cause instanceof CodedException
                ? cause
                : new CodedException(
                        ErrorCode.INVALID_ARGUMENT,
                        "The files did not arrive whole (" + cause.getMessage() + "). Nothing was imported.");
    }
}
