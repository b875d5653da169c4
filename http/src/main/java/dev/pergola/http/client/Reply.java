package dev.pergola.http.client;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pergola.actors.Failures;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpHeaders;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A reply whose head has come. Its body is taken from the socket only as it is asked for. Any thread may close it. */
final class Reply implements Flow.Subscriber<List<ByteBuffer>> {
    private static final byte[] END = {};

    private final HttpResponse.ResponseInfo head;
    private final Runnable whenOver;
    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
    private @Nullable CompletableFuture<byte[]> awaited;

    /** What every later part is: the end, or a failure. */
    private @Nullable CompletableFuture<byte[]> rest;

    private volatile boolean finishing;

    /** What the first interrupt of a blocking reader does. */
    private Runnable cancel = this::close;

    Reply(HttpResponse.ResponseInfo head, Runnable whenOver) {
        this.head = head;
        this.whenOver = whenOver;
    }

    int status() {
        return head.statusCode();
    }

    HttpHeaders headers() {
        return head.headers();
    }

    @Nullable
    String header(String name) {
        return head.headers().firstValue(name).orElse(null);
    }

    boolean is(String mediaType) {
        return Objects.requireNonNullElse(header("Content-Type"), "").startsWith(mediaType);
    }

    /** The next bytes; none at the end. Ask again only when they have come. */
    CompletableFuture<byte[]> next() {
        CompletableFuture<byte[]> part = new CompletableFuture<>();
        synchronized (this) {
            if (rest != null) {
                return rest;
            }
            awaited = part;
        }
        withSubscription(source -> source.request(1));
        return part;
    }

    /** Gives each part to the consumer, until that returns true or the body ends. */
    CompletableFuture<Void> readUntil(Predicate<byte[]> consumer) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        readUntil(consumer, done);
        return done;
    }

    CompletableFuture<byte[]> whole(int maxBytes) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        return readUntil(part -> {
                    if (part.length > maxBytes - bytes.size()) {
                        throw new CodedException(
                                ErrorCode.LIMIT_EXCEEDED,
                                "The reply has more than " + maxBytes + " bytes. Use a cursor.");
                    }
                    bytes.writeBytes(part);
                    return false;
                })
                .thenApply(done -> bytes.toByteArray());
    }

    /** Reading it blocks, and an interrupt is {@code cancelled}. Closing it closes this. */
    InputStream body() {
        return new InputStream() {
            private ByteArrayInputStream part = new ByteArrayInputStream(END);

            @Override
            public int read() throws IOException {
                return filled().read();
            }

            @Override
            public int read(byte[] into, int from, int count) throws IOException {
                return count == 0 ? 0 : filled().read(into, from, count);
            }

            @Override
            public void close() {
                Reply.this.close();
            }

            private InputStream filled() throws IOException {
                if (part.available() == 0) {
                    part = new ByteArrayInputStream(awaitNext());
                }
                return part;
            }
        };
    }

    /** Has an interrupt of {@link #body} ask the server to cancel, and hang up only if the body does not end soon. */
    void cancelBy(Runnable asking) {
        cancel = () -> {
            asking.run();
            Call.after(Call.TIME_TO_CANCEL.toMillis()).execute(this::close);
        };
    }

    /** All that matters has been read. The little that is left is dropped, so that the connection can be used again. */
    void finish() {
        finishing = true;
        withSubscription(source -> source.request(Long.MAX_VALUE));
    }

    /** Hangs up, unless the body has ended. */
    void close() {
        if (!finishing) {
            abort(Failures.cancelled());
        }
    }

    void abort(Throwable reason) {
        if (end(CompletableFuture.failedFuture(reason))) {
            withSubscription(Flow.Subscription::cancel);
        }
    }

    @Override
    public void onSubscribe(Flow.Subscription source) {
        subscription.complete(source);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        ByteBuffer joined = ByteBuffer.allocate(
                buffers.stream().mapToInt(ByteBuffer::remaining).sum());
        buffers.forEach(joined::put);
        if (joined.capacity() == 0) {
            withSubscription(source -> source.request(1));
            return;
        }
        CompletableFuture<byte[]> part;
        synchronized (this) {
            part = awaited;
            awaited = null;
        }
        if (part != null) {
            part.complete(joined.array());
        }
    }

    @Override
    public void onError(Throwable failure) {
        end(CompletableFuture.failedFuture(failure));
    }

    @Override
    public void onComplete() {
        end(completedFuture(END));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It only passes an outcome on.
    private boolean end(CompletableFuture<byte[]> outcome) {
        CompletableFuture<byte[]> part;
        synchronized (this) {
            if (rest != null) {
                return false;
            }
            rest = outcome;
            part = awaited;
        }
        whenOver.run();
        if (part != null) {
            outcome.whenComplete((bytes, failure) -> Pending.settle(part, bytes, failure));
        }
        return true;
    }

    /** A loop while parts are at hand, so that the stack does not grow with the body. */
    @SuppressWarnings("FutureReturnValueIgnored") // Every path completes the result.
    private void readUntil(Predicate<byte[]> consumer, CompletableFuture<Void> done) {
        while (!done.isDone()) {
            CompletableFuture<byte[]> part = next();
            if (!part.isDone()) {
                part.whenComplete((bytes, failure) -> {
                    take(part, consumer, done);
                    readUntil(consumer, done);
                });
                return;
            }
            take(part, consumer, done);
        }
    }

    private void take(CompletableFuture<byte[]> part, Predicate<byte[]> consumer, CompletableFuture<Void> done) {
        try {
            byte[] bytes = part.join();
            if (bytes.length == 0 || consumer.test(bytes)) {
                done.complete(null);
            }
        } catch (RuntimeException | Error e) {
            abort(e);
            done.completeExceptionally(e);
        }
    }

    private byte[] awaitNext() throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            cancelOnce();
        }
        CompletableFuture<byte[]> part = next();
        try {
            try {
                return part.get();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                cancelOnce();
                return part.join();
            }
        } catch (ExecutionException | CompletionException e) {
            if (e.getCause() instanceof CodedException coded) {
                throw coded;
            }
            throw new IOException(String.valueOf(e.getCause()), e);
        }
    }

    private void cancelOnce() {
        cancel.run();
        cancel = () -> {};
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Neither asking nor cancelling fails.
    private void withSubscription(Consumer<Flow.Subscription> action) {
        subscription.thenAccept(action);
    }
}
