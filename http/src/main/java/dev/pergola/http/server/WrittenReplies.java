package dev.pergola.http.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pergola.PergolaException;
import dev.pergola.actors.Background;
import dev.pergola.actors.Failures;
import dev.pergola.http.wire.Operation;
import dev.pergola.operations.Progress;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.function.Uncheck;
import org.apache.pekko.NotUsed;
import org.apache.pekko.http.javadsl.model.ContentType;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.stream.KillSwitch;
import org.apache.pekko.stream.KillSwitches;
import org.apache.pekko.stream.javadsl.Source;
import org.apache.pekko.stream.javadsl.StreamConverters;
import org.apache.pekko.util.ByteString;

/**
 * Replies that blocking work writes as it goes, each on a thread of its own. The end of the request interrupts
 * the work, and it also ends soon after its client stops reading.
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

    private final Semaphore room = new Semaphore(MAX_RUNNING);

    /** Takes a place for the length of the request, or throws {@code overloaded}. */
    void takeRoom(Exchange exchange) {
        if (!room.tryAcquire()) {
            throw new CodedException(
                    ErrorCode.OVERLOADED, "The server is running " + MAX_RUNNING + " operations. Try again after one.");
        }
        exchange.lifetime.whenOver(room::release);
    }

    /** {@link #ofLines}, if there is room. */
    CompletionStage<HttpResponse> progress(Exchange exchange, Lines work) {
        takeRoom(exchange);
        return completedFuture(ofLines(work, () -> {}, exchange));
    }

    /** @param end runs once, before the reply ends, and also if the client has gone before the work began */
    HttpResponse ofBytes(ContentType type, Bytes work, Runnable end, Exchange exchange) {
        return StreamedReply.streaming(type, written(work, end, exchange), exchange);
    }

    /** NDJSON, with lines of progress. */
    HttpResponse ofLines(Lines work, Runnable end, Exchange exchange) {
        Source<ByteString, NotUsed> lines = written(out -> finish(lastLine(work, out, exchange), out), end, exchange);
        return StreamedReply.streaming(
                StreamedReply.NDJSON, lines.keepAlive(LONGEST_SILENCE, () -> STILL_WORKING), exchange);
    }

    /** For a listener, which cannot throw an {@link IOException}. */
    static void send(byte[] line, OutputStream out) {
        try {
            out.write(line);
        } catch (IOException e) {
            throw new CodedException(ErrorCode.CANCELLED, "The client has gone.", e);
        }
    }

    /** A client may hang up as soon as it has this line, which is no failure. One that lacks it knows that it does. */
    private static void finish(byte[] lastLine, OutputStream out) throws IOException {
        try {
            out.write(lastLine);
        } catch (CodedException requestIsOver) {
            // Breaking the stream off would only put an error in the log.
        }
    }

    private static byte[] lastLine(Lines work, OutputStream out, Exchange exchange) throws IOException {
        long[] due = {System.nanoTime()};
        Progress progress = (stage, fraction) -> {
            if (fraction == Progress.UNKNOWN || System.nanoTime() - due[0] >= 0) {
                due[0] = System.nanoTime() + NANOS_BETWEEN_REPORTS;
                send(Operation.progressLine(stage, fraction), out);
            }
        };
        try {
            return work.run(progress, out);
        } catch (RuntimeException e) {
            return Replies.errorLine(exchange, e);
        } finally {
            Thread.interrupted(); // The work has stopped. Saying how must not.
        }
    }

    private Source<ByteString, NotUsed> written(Bytes work, Runnable end, Exchange exchange) {
        AtomicBoolean claimed = new AtomicBoolean();
        exchange.lifetime.whenOver(() -> {
            if (claimed.compareAndSet(false, true)) {
                Background.UNBOUNDED.execute(end);
            }
        });
        return StreamConverters.asOutputStream(LONGEST_STALL).viaMat(KillSwitches.single(), (out, stream) -> {
            if (claimed.compareAndSet(false, true)) {
                Background.UNBOUNDED.execute(() -> write(work, end, new Interruptible(out), stream, exchange));
            } else {
                stream.abort(Failures.cancelled());
            }
            return NotUsed.getInstance();
        });
    }

    private void write(Bytes work, Runnable end, OutputStream out, KillSwitch stream, Exchange exchange) {
        try {
            try {
                exchange.lifetime.interrupting(() -> Uncheck.get(() -> {
                    work.writeTo(out);
                    return out;
                }));
            } finally {
                end.run();
            }
            out.close();
        } catch (PergolaException | CodedException e) {
            stream.abort(new BrokenOff(e));
        } catch (IOException | RuntimeException | Error e) {
            stream.abort(e);
        }
    }

    /** Pekko logs what ends a reply. A hang-up or a refusal deserves a line there, and no stack trace. */
    private static final class BrokenOff extends RuntimeException {
        private static final long serialVersionUID = 1L;

        BrokenOff(RuntimeException reason) {
            super(reason.getMessage(), null, false, false);
        }
    }

    /** Pekko's stream throws an {@link InterruptedException} that it does not declare, and that no caller would clean up after. */
    private static final class Interruptible extends FilterOutputStream {
        Interruptible(OutputStream out) {
            super(out);
        }

        @Override
        public void write(int single) throws IOException {
            write(new byte[] {(byte) single}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            try {
                out.write(bytes, from, count);
            } catch (IOException | RuntimeException e) {
                throw e;
            } catch (Exception interrupt) {
                throw new CodedException(ErrorCode.CANCELLED, "The request was cancelled.", interrupt);
            }
        }
    }
}
