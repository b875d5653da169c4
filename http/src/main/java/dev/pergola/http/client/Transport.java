package dev.pergola.http.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pergola.PergolaException;
import dev.pergola.actors.Failures;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.access.Token;
import dev.pergola.http.wire.Headers;
import dev.pergola.http.wire.JsonObject;
import dev.pergola.http.wire.ReplyFormat;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** The way to one database on a server, and all that is open on it. Thread-safe. */
final class Transport {
    static final String JSON = "application/json";

    private static final Duration TIME_TO_RELEASE = Duration.ofSeconds(5);

    /** Takes a successful reply over, and closes it. */
    interface Receiver<T> {
        T from(Reply reply) throws IOException;
    }

    private final Endpoint endpoint;
    private final boolean readOnly;
    private final HttpClient client;
    private final String callPrefix = UUID.randomUUID() + "-";
    private final AtomicLong lastCall = new AtomicLong();
    private final Set<Call> calls = ConcurrentHashMap.newKeySet();
    private final Set<String> held = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    Transport(Endpoint endpoint, boolean readOnly) {
        this.endpoint = endpoint;
        this.readOnly = readOnly;
        this.client = HttpClients.trusting(endpoint.certificate());
    }

    Transport as(Token token) {
        return new Transport(new Endpoint(endpoint.url(), token, endpoint.certificate()), false);
    }

    URI url() {
        return endpoint.url();
    }

    /** Blocks for a reply that is one JSON object. */
    <T> T json(Request request, Function<JsonObject, T> reader) {
        return Call.of(this, Scope.NONE, () -> request).await(reader);
    }

    /** Blocks for a reply that the receiver reads as a stream, on this thread. */
    <T> T stream(Request request, Receiver<T> receiver) {
        Call call = Call.of(this, Scope.NONE, () -> request).unlessInterrupted();
        Reply reply = new Pending<>(call.start(), call).await();
        try {
            return receiver.from(reply);
        } catch (IOException e) {
            reply.close();
            throw new PergolaException(
                    ErrorCode.IO_ERROR, "The server's reply is not whole (" + e.getMessage() + ")." + request.doubt());
        } catch (CodedException e) {
            reply.close();
            throw new PergolaException(e);
        } catch (RuntimeException e) {
            reply.close();
            throw e;
        }
    }

    /** Blocks for NDJSON, until a line gives the result. After an interrupt, that line says whether it came in time. */
    @SuppressWarnings("FutureReturnValueIgnored") // The reply tells what came of it.
    <T> T lastLine(Request request, Function<String, Optional<T>> reader) {
        return stream(request.accepting(ReplyFormat.NDJSON_MEDIA_TYPE), reply -> {
            reply.cancelBy(() -> tell(Request.delete(request.callPath(), Request.Effect.NONE)));
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(reply.body(), UTF_8))) {
                for (String line; (line = lines.readLine()) != null; ) {
                    Optional<T> result = reader.apply(line);
                    if (result.isPresent()) {
                        reply.finish();
                        return result.get();
                    }
                }
            }
            throw new EOFException("it ended before the result");
        });
    }

    /** Notes a transaction or session that the server keeps, so that closing this ends it. */
    void hold(String id) {
        held.add(id);
    }

    /** Notes that the server has ended it. */
    void forget(String id) {
        held.remove(id);
    }

    /** Has the server end it. Never fails, and takes a bounded time: what cannot be ended now expires. */
    CompletableFuture<?> release(String id) {
        return held.remove(id)
                ? tell(Request.delete("/sessions" + Request.segment(id), Request.Effect.NONE))
                : completedFuture(null);
    }

    /** Sends a request whose outcome does not matter, also after closing. Never fails, and takes a bounded time. */
    CompletableFuture<?> tell(Request request) {
        return client.sendAsync(
                        authorized(request).timeout(TIME_TO_RELEASE).build(), HttpResponse.BodyHandlers.discarding())
                .exceptionally(unreachable -> null);
    }

    CompletableFuture<?> send(Request request, HttpResponse.BodyHandler<Void> handler) {
        return client.sendAsync(authorized(request).build(), handler);
    }

    /** Returns a name for the call. It is aborted if this is closed before it is {@link #ended}. */
    String begun(Call call) {
        calls.add(call);
        if (closed) {
            ended(call);
            throw Failures.closed();
        }
        return callPrefix + lastCall.incrementAndGet();
    }

    void ended(Call call) {
        calls.remove(call);
    }

    void checkOpen() {
        if (closed) {
            throw new PergolaException(Failures.closed());
        }
    }

    void close() {
        closed = true;
        List.copyOf(calls).forEach(call -> call.abort(Failures.closed()));
        List.copyOf(held).stream().map(this::release).toList().forEach(CompletableFuture::join);
    }

    private HttpRequest.Builder authorized(Request request) {
        HttpRequest.Builder built = request.to(endpoint.url())
                .header("Authorization", "Bearer " + endpoint.token().secret())
                .header(Headers.VALUES, Headers.EXACT);
        return readOnly ? built.header(Headers.READ_ONLY, "true") : built;
    }
}
