package dev.pergola.http.server;

import dev.pergola.actors.Background;
import dev.pergola.http.wire.Operation;
import dev.pergola.http.wire.ReplyFormat;
import dev.pergola.operations.Progress;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.pekko.NotUsed;
import org.apache.pekko.http.javadsl.model.ContentType;
import org.apache.pekko.http.javadsl.model.HttpRequest;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.stream.KillSwitch;
import org.apache.pekko.stream.KillSwitches;
import org.apache.pekko.stream.javadsl.Source;
import org.apache.pekko.stream.javadsl.StreamConverters;
import org.apache.pekko.util.ByteString;

/**
 * Replies that blocking work writes as it goes, each on a thread of its own. The work ends soon after its client hangs
 * up or stops reading.
 */
final class WrittenReplies {
    private static final int MAX_RUNNING = 8;
    private static final Duration LONGEST_STALL = Duration.ofMinutes(1);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(10);
    private static final long NANOS_BETWEEN_REPORTS = 100_000_000;
    private static final ByteString STILL_WORKING = ByteString.fromString("{}\n");

    /** If it throws, the reply breaks off. */
    interface Bytes {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Returns the last line, and may write others before. If it throws, the last line is the error. */
    interface Lines {
        byte[] run(Progress progress, OutputStream out) throws IOException;
    }

    private final AtomicInteger running = new AtomicInteger();

    void requireRoom() {
        if (running.get() >= MAX_RUNNING) {
            throw new CodedException(
                    ErrorCode.OVERLOADED, "The server is running " + MAX_RUNNING + " operations. Try again after one.");
        }
    }

    /** @param end runs once, before the reply ends, and also if the client has gone before the work began */
    HttpResponse ofBytes(ContentType type, Bytes work, Runnable end, HttpRequest request, Connection connection) {
        return StreamedReply.streaming(type, written(work, end, connection), request.protocol());
    }

    /** NDJSON, with lines of progress. */
    HttpResponse ofLines(Lines work, Runnable end, HttpRequest request, Connection connection) {
        Source<ByteString, NotUsed> lines = written(out -> out.write(lastLine(work, out)), end, connection);
        return StreamedReply.streaming(
                StreamedReply.NDJSON, lines.keepAlive(LONGEST_SILENCE, () -> STILL_WORKING), request.protocol());
    }

    private static byte[] lastLine(Lines work, OutputStream out) throws IOException {
        long[] due = {System.nanoTime()};
        Progress progress = (stage, fraction) -> {
            if (fraction == Progress.UNKNOWN || System.nanoTime() - due[0] >= 0) {
                due[0] = System.nanoTime() + NANOS_BETWEEN_REPORTS;
                try {
                    out.write(Operation.progressLine(stage, fraction));
                } catch (IOException e) {
                    throw new CodedException(ErrorCode.CANCELLED, "The client has gone.", e);
                }
            }
        };
        try {
            return work.run(progress, out);
        } catch (RuntimeException e) {
            return ReplyFormat.errorLine(Problems.of(e));
        }
    }

    private Source<ByteString, NotUsed> written(Bytes work, Runnable end, Connection connection) {
        AtomicBoolean claimed = new AtomicBoolean();
        Runnable abandon = () -> {
            if (claimed.compareAndSet(false, true)) {
                Background.UNBOUNDED.execute(end);
            }
        };
        connection.watch(abandon);
        return StreamConverters.asOutputStream(LONGEST_STALL).viaMat(KillSwitches.single(), (out, stream) -> {
            if (claimed.compareAndSet(false, true)) {
                running.incrementAndGet();
                Runnable hangUp = stream::shutdown;
                connection.watch(hangUp);
                Background.UNBOUNDED.execute(() -> {
                    try {
                        write(work, end, out, stream);
                    } finally {
                        running.decrementAndGet();
                        connection.unwatch(hangUp);
                    }
                });
            }
            connection.unwatch(abandon);
            return NotUsed.getInstance();
        });
    }

    private static void write(Bytes work, Runnable end, OutputStream out, KillSwitch stream) {
        try {
            try {
                work.writeTo(out);
            } finally {
                end.run();
            }
            out.close();
        } catch (IOException | RuntimeException | Error e) {
            stream.abort(e);
        }
    }
}
