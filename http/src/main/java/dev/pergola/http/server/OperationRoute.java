package dev.pergola.http.server;

import dev.pergola.PergolaException;
import dev.pergola.actors.Background;
import dev.pergola.http.wire.Operation;
import dev.pergola.http.wire.Problem;
import dev.pergola.http.wire.ReplyFormat;
import dev.pergola.operations.Operations;
import dev.pergola.operations.Progress;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.pekko.NotUsed;
import org.apache.pekko.http.javadsl.model.HttpRequest;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.MediaTypes;
import org.apache.pekko.stream.KillSwitches;
import org.apache.pekko.stream.javadsl.Source;
import org.apache.pekko.stream.javadsl.StreamConverters;
import org.apache.pekko.util.ByteString;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * {@code POST /v1/db/{db}/operations/NAME}. An operation runs on a thread of its own and writes its reply as it goes,
 * so it ends soon after its client hangs up or stops reading. No request names a path.
 */
final class OperationRoute {
    private static final int MAX_RUNNING = 8;
    private static final Duration LONGEST_STALL = Duration.ofMinutes(1);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(10);
    private static final long NANOS_BETWEEN_REPORTS = 100_000_000;
    private static final ByteString STILL_WORKING = ByteString.fromString("{}\n");

    private interface Reply {
        void writeTo(OutputStream out) throws IOException;
    }

    private final AtomicInteger running = new AtomicInteger();

    /** @param path the segments after the database's name */
    static boolean matches(List<String> path) {
        return path.size() == 2
                && path.get(0).equals("operations")
                && (path.get(1).equals(Operation.BACKUP)
                        || Operation.named(path.get(1)).isPresent());
    }

    HttpResponse respond(Operations operations, String name, HttpRequest request, Connection connection) {
        if (running.get() >= MAX_RUNNING) {
            return Problems.response(new Problem(
                    ErrorCode.OVERLOADED,
                    "The server is running " + MAX_RUNNING + " operations. Try again after one."));
        } else if (name.equals(Operation.BACKUP)) {
            return StreamedReply.streaming(
                    MediaTypes.APPLICATION_ZIP.toContentType(),
                    written(operations::streamBackup, connection),
                    request.protocol());
        }
        Operation<?> operation = Operation.named(name).orElseThrow();
        String graph = request.getUri().query().get("graph").orElse(null);
        Source<ByteString, NotUsed> lines =
                written(out -> out.write(lastLine(operation, operations, graph, out)), connection);
        return StreamedReply.streaming(
                StreamedReply.NDJSON, lines.keepAlive(LONGEST_SILENCE, () -> STILL_WORKING), request.protocol());
    }

    private static byte[] lastLine(
            Operation<?> operation, Operations operations, @Nullable String graph, OutputStream out) {
        long[] due = {System.nanoTime()};
        Progress progress = (stage, fraction) -> {
            if (fraction == Progress.UNKNOWN || System.nanoTime() - due[0] >= 0) {
                due[0] = System.nanoTime() + NANOS_BETWEEN_REPORTS;
                try {
                    out.write(Operation.progressLine(stage, fraction));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
        try {
            return operation.run(operations, graph, progress);
        } catch (RuntimeException e) {
            return ReplyFormat.errorLine(Problems.of(e));
        }
    }

    private Source<ByteString, NotUsed> written(Reply reply, Connection connection) {
        return StreamConverters.asOutputStream(LONGEST_STALL).viaMat(KillSwitches.single(), (out, stream) -> {
            Runnable hangUp = stream::shutdown;
            running.incrementAndGet();
            connection.watch(hangUp);
            Background.UNBOUNDED.execute(() -> {
                try (out) {
                    reply.writeTo(out);
                } catch (IOException | PergolaException e) {
                    // The client has gone, or the archive has told it why it failed.
                    LoggerFactory.getLogger(OperationRoute.class).debug("An operation ended early.", e);
                } finally {
                    running.decrementAndGet();
                    connection.unwatch(hangUp);
                }
            });
            return NotUsed.getInstance();
        });
    }
}
