package dev.pergola.http.server;

import dev.pergola.http.wire.Document;
import dev.pergola.storage.error.ErrorCode;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What has become of a request so far, for the list of running queries, the log and the metrics. Any thread may read it. */
final class Timeline {
    private static final int MAX_SHOWN_CHARS = 2000;
    private static final double NANOS_PER_MILLI = 1e6;

    private final long arrivedAt = System.nanoTime();
    private volatile boolean started;
    private volatile long waitedNanos;
    private volatile @Nullable String text;
    private volatile @Nullable ErrorCode failure;
    private volatile boolean answered;
    private final AtomicLong restedNanos = new AtomicLong();

    /** When the reply began to wait for its client, or 0. */
    private volatile long restingSince;

    void runs(String statements) {
        text = statements;
    }

    /** Its turn has come. */
    void start() {
        waitedNanos = elapsedNanos();
        started = true;
    }

    /** The reply waits for its client, until {@link #resume}. */
    void rest() {
        restingSince = System.nanoTime();
    }

    void resume() {
        if (restingSince != 0) {
            restedNanos.addAndGet(System.nanoTime() - restingSince);
            restingSince = 0;
        }
    }

    void fail(ErrorCode code) {
        failure = code;
    }

    /** The whole reply has been handed over. */
    void finish() {
        answered = true;
    }

    long elapsedNanos() {
        return System.nanoTime() - arrivedAt;
    }

    /** Without the time that its reply waited for the client. */
    long busyNanos() {
        long since = restingSince;
        return (since != 0 ? since : System.nanoTime()) - arrivedAt - restedNanos.get();
    }

    /** {@code ok}, or an error's code. */
    String outcome() {
        ErrorCode code = failure;
        return code != null ? code.text() : answered ? "ok" : ErrorCode.CANCELLED.text();
    }

    /** Adds the start of the statements' text, never their parameters, and the times. */
    Document describe(Document request) {
        String whole = text;
        return request.with(
                        "query",
                        whole == null || whole.length() <= MAX_SHOWN_CHARS
                                ? whole
                                : whole.substring(0, MAX_SHOWN_CHARS) + "…")
                .with("waiting", !started)
                .with("waitedMs", Math.round((started ? waitedNanos : elapsedNanos()) / NANOS_PER_MILLI))
                .with("elapsedMs", Math.round(elapsedNanos() / NANOS_PER_MILLI));
    }
}
