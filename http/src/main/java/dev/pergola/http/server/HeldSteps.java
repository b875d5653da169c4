package dev.pergola.http.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pergola.AsyncRows;
import dev.pergola.ResultBatch;
import dev.pergola.Steps;
import dev.pergola.actors.Failures;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A text whose statements run one to a request. Its body stays charged to the memory that queries share. */
final class HeldSteps implements AutoCloseable {
    private final Steps steps;
    private final Sessions.@Nullable Held session;
    private final Ceiling.Grant grant;
    private final BodyMemory memory = new BodyMemory();
    private @Nullable Step last;

    HeldSteps(Steps steps, Sessions.@Nullable Held session, Ceiling.Grant grant, byte[] body) {
        this.steps = steps;
        this.session = session;
        this.grant = grant;
        if (!memory.add(body)) {
            throw new Problems.Refusal(Objects.requireNonNull(memory.refusal()));
        }
    }

    /** The session that the text was sent in. */
    Sessions.@Nullable Held session() {
        return session;
    }

    Ceiling.Grant grant() {
        return grant;
    }

    synchronized boolean hasNext() {
        return steps.hasNext();
    }

    /** The client may have left the last statement's rows unread, so that is stopped first. */
    synchronized CompletionStage<AsyncRows> next() {
        return (last == null ? completedFuture(true) : last.stop()).thenApply(stopped -> start());
    }

    @Override
    public synchronized void close() {
        steps.close();
        memory.release();
    }

    private synchronized AsyncRows start() {
        last = new Step(steps.nextAsync());
        return last;
    }

    private static final class Step implements AsyncRows {
        private final AsyncRows rows;
        private CompletionStage<?> awaited = completedFuture(true);
        private boolean stopped;

        Step(AsyncRows rows) {
            this.rows = rows;
        }

        @Override
        public synchronized CompletionStage<ResultBatch> next() {
            if (stopped) {
                return CompletableFuture.failedFuture(Failures.cancelled());
            }
            CompletionStage<ResultBatch> batch = rows.next();
            awaited = batch;
            return batch;
        }

        @Override
        public void close() {
            rows.close();
        }

        /** Completes once nothing of it runs. */
        synchronized CompletionStage<Boolean> stop() {
            stopped = true;
            rows.close();
            return awaited.handle((batch, failure) -> true);
        }
    }
}
