package dev.pergola.http.client;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pergola.AsyncRows;
import dev.pergola.PergolaException;
import dev.pergola.ResultBatch;
import dev.pergola.actors.Failures;
import dev.pergola.http.wire.ReplyReader;
import java.io.EOFException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The asynchronous cursor over an NDJSON reply. The result is whole only if its last line says so. */
final class RemoteAsyncRows implements AsyncRows {
    private final Call call;
    private final ReplyReader lines = new ReplyReader();
    private final AtomicBoolean mayAsk = new AtomicBoolean(true);
    private @Nullable CompletableFuture<Reply> reply;
    private volatile boolean closed;

    /** The call is started when the first batch is asked for. */
    RemoteAsyncRows(Call call) {
        this.call = call;
    }

    @Override
    public CompletableFuture<ResultBatch> next() {
        if (!mayAsk.compareAndSet(true, false)) {
            return CompletableFuture.failedFuture(new PergolaException(Failures.askedTooSoon()));
        } else if (reply == null) {
            reply = call.start();
        } else if (closed) {
            reply = CompletableFuture.failedFuture(Failures.cancelled());
        }
        CompletableFuture<ResultBatch> batch = new CompletableFuture<>();
        Pending.forward(
                reply.thenCompose(this::read)
                        .whenComplete((read, failure) -> mayAsk.set(failure != null || !read.isLast())),
                batch,
                call::broke);
        return batch;
    }

    /** Blocks for the next batch. */
    ResultBatch awaitNext() {
        call.unlessInterrupted();
        return new Pending<>(next(), call).await();
    }

    @Override
    public void close() {
        closed = true;
        call.cancel();
    }

    /** After the last line it reads on to the end of the body, so that the next call finds the connection free. */
    private CompletableFuture<ResultBatch> read(Reply from) {
        CompletableFuture<Void> read = lines.hasEnded()
                ? completedFuture(null)
                : from.readUntil(bytes -> {
                    lines.add(bytes);
                    return lines.hasRows() && !lines.hasEnded();
                });
        return read.handle((done, failure) -> {
            if (failure != null && !lines.hasEnded()) {
                throw new CompletionException(failure);
            } else if (!lines.hasRows() && !lines.hasEnded()) {
                throw new CompletionException(new EOFException("it has no last line"));
            }
            return lines.take();
        });
    }
}
