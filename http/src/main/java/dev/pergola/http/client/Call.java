package dev.pergola.http.client;

import dev.pergola.PergolaException;
import dev.pergola.actors.Background;
import dev.pergola.actors.Failures;
import dev.pergola.http.wire.Headers;
import dev.pergola.http.wire.JsonObject;
import dev.pergola.http.wire.Problem;
import dev.pergola.http.wire.Values;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * One request, from its sending to the end of its reply. If no reply comes, it is sent again only if that cannot do
 * anything twice. Any thread may cancel it.
 */
final class Call {
    private static final int MAX_TRIES = 3;
    private static final long MILLIS_BEFORE_RETRY = 200;
    private static final long MILLIS_BETWEEN_CANCELS = 50;
    static final Duration TIME_TO_CANCEL = Duration.ofSeconds(5);
    private static final int MAX_PROBLEM_BYTES = 16 << 20;
    private static final int MAX_REPLY_BYTES = Integer.MAX_VALUE - 8;

    private final Transport transport;
    private final Scope scope;
    private final CompletableFuture<Reply> head = new CompletableFuture<>();
    private final AtomicBoolean failed = new AtomicBoolean();
    private @Nullable Request request;
    private @Nullable Throwable refusal;

    // Guarded by this.
    private @Nullable String name;
    private @Nullable CompletableFuture<?> sending;
    private @Nullable Reply reply;
    private @Nullable CodedException stopped;
    private int tries;

    private Call(Transport transport, Scope scope) {
        this.transport = transport;
        this.scope = scope;
    }

    /** Takes the request's values now, and sends nothing yet. If that fails, so does {@link #start}. */
    static Call of(Transport transport, Scope scope, Supplier<Request> request) {
        Call call = new Call(transport, scope);
        try {
            call.request = request.get();
        } catch (CodedException | PergolaException e) {
            call.refusal = e;
        }
        return call;
    }

    static <T> T coded(Supplier<T> action) {
        try {
            return action.get();
        } catch (CodedException e) {
            throw new PergolaException(e);
        }
    }

    /** Gives a reply of status 200, or fails with a {@link PergolaException}. */
    CompletableFuture<Reply> start() {
        try {
            String named = transport.begun(this);
            if (request != null) {
                scope.enter(request.header(Headers.CALL, named));
                synchronized (this) {
                    name = named;
                }
                send();
            } else {
                fail(Objects.requireNonNull(refusal), false);
            }
        } catch (RuntimeException e) {
            fail(e, false);
        }
        return head;
    }

    /** Blocks for a reply that is one JSON object. */
    <T> T await(Function<JsonObject, T> reader) {
        return unlessInterrupted().json(reader).await();
    }

    /** For a caller that is about to block: if its thread is interrupted, this is cancelled. */
    Call unlessInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            cancel();
        }
        return this;
    }

    /** Starts it, for a reply that is one JSON object. */
    <T> Pending<T> json(Function<JsonObject, T> reader) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Pending.forward(
                start().thenCompose(answer -> answer.whole(MAX_REPLY_BYTES))
                        .thenApply(bytes -> reader.apply(JsonObject.of(Values.readReply(bytes), "The reply"))),
                result,
                this::broke);
        return new Pending<>(result, this);
    }

    /** The failure for the caller, of a reply that could not be read to its end. */
    PergolaException broke(Throwable cause) {
        return fail(cause, false);
    }

    /**
     * Hangs up if that loses nothing. Otherwise it asks the server to cancel, and waits a while for the reply, which says
     * whether that came in time.
     */
    void cancel() {
        String running;
        synchronized (this) {
            if (stopped != null) {
                return;
            }
            stopped = Failures.cancelled();
            running = reply == null ? name : null;
        }
        if (running == null || request().effect() == Request.Effect.NONE) {
            abort(Failures.cancelled());
        } else {
            askToCancel(running, System.nanoTime() + TIME_TO_CANCEL.toNanos());
        }
    }

    /** Hangs up. */
    void abort(CodedException reason) {
        Reply begun;
        CompletableFuture<?> unanswered;
        synchronized (this) {
            stopped = reason;
            begun = reply;
            unanswered = sending;
        }
        if (begun != null) {
            begun.abort(reason);
        } else if (unanswered != null) {
            fail(inDoubt(reason.code(), String.valueOf(reason.getMessage())), false);
            unanswered.cancel(true);
        }
    }

    /** The request may not have reached the server yet, so it asks until the reply comes. */
    @SuppressWarnings("FutureReturnValueIgnored") // The last round ends the call.
    private void askToCancel(String running, long deadline) {
        if (deadline - System.nanoTime() < 0 && !head.isDone()) {
            abort(Failures.cancelled());
        } else if (!head.isDone()) {
            transport
                    .tell(Request.delete("/calls/" + running, Request.Effect.NONE))
                    .thenRunAsync(() -> askToCancel(running, deadline), after(MILLIS_BETWEEN_CANCELS));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Every path completes the head.
    private void send() {
        CompletableFuture<?> sent;
        CodedException reason;
        synchronized (this) {
            reason = stopped;
            tries += reason == null ? 1 : 0;
            sent = sending = reason == null ? transport.send(request(), this::receive) : null;
        }
        if (sent != null) {
            sent.whenComplete((done, failure) -> {
                if (failure != null) {
                    unanswered(Pending.causeOf(failure));
                }
            });
        } else {
            CodedException why = Objects.requireNonNull(reason);
            fail(inDoubt(why.code(), String.valueOf(why.getMessage())), false);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Every path completes the head.
    private HttpResponse.BodySubscriber<Void> receive(HttpResponse.ResponseInfo info) {
        Reply answer = new Reply(info, () -> transport.ended(this));
        synchronized (this) {
            reply = answer;
        }
        if (failed.get()) {
            answer.close();
        } else if (answer.status() == 200 && answer.is(request().accepted())) {
            scope.heard(answer);
            head.complete(answer);
        } else if (answer.is(Problem.MEDIA_TYPE)) {
            scope.heard(answer);
            answer.whole(MAX_PROBLEM_BYTES)
                    .thenApply(Problem::read)
                    .whenComplete((problem, failure) -> fail(failure == null ? refusalOf(problem) : failure, true));
        } else {
            answer.close();
            fail(
                    inDoubt(
                            ErrorCode.IO_ERROR,
                            transport.url() + " answered with status " + answer.status()
                                    + ", and not as a Pergola server does. Check the address."),
                    false);
        }
        return HttpResponse.BodySubscribers.fromSubscriber(answer);
    }

    /** That a write was turned away when it was sent again says nothing of its first try, unless it is itself at fault. */
    private RuntimeException refusalOf(Problem problem) {
        boolean resent;
        synchronized (this) {
            resent = tries > 1;
        }
        boolean ownFault = problem.status() == 400 || problem.status() == 409;
        return resent && !ownFault && request().effect() == Request.Effect.COMMIT_ONCE
                ? inDoubt(
                        problem.code(),
                        "No reply came from " + transport.url() + ", and a later try ended with "
                                + problem.code().text() + ".")
                : problem.toException();
    }

    private void unanswered(Throwable cause) {
        Reply begun;
        int made;
        synchronized (this) {
            begun = reply;
            made = tries;
        }
        if (begun != null) {
            begun.abort(cause);
        } else if (made == 1 && (cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException)) {
            fail(
                    new CodedException(
                            ErrorCode.IO_ERROR,
                            "Cannot connect to " + transport.url() + ". Check that the server runs there."),
                    false);
        } else if (made == 1 && cause instanceof SSLHandshakeException) {
            fail(
                    new CodedException(
                            ErrorCode.IO_ERROR,
                            "Cannot make a secure connection to " + transport.url() + " (" + cause.getMessage()
                                    + "). Give the server's certificate, or have Java trust its issuer."),
                    false);
        } else if (made < MAX_TRIES && !failed.get() && isRepeatable()) {
            after(MILLIS_BEFORE_RETRY * made * made).execute(this::send);
        } else if (!failed.get()) {
            fail(inDoubt(ErrorCode.IO_ERROR, "No reply came from " + transport.url() + " (" + cause + ")."), false);
        }
    }

    private boolean isRepeatable() {
        Request.Effect effect = request().effect();
        return effect == Request.Effect.NONE || effect == Request.Effect.COMMIT_ONCE;
    }

    /** The failure of a request that the server may have run. */
    private CodedException inDoubt(ErrorCode code, String what) {
        Request.Effect effect;
        synchronized (this) {
            effect = tries == 0 ? Request.Effect.NONE : request().effect();
        }
        return switch (effect) {
            case NONE, PASSING -> new CodedException(code, what + request().doubt());
            case COMMIT_ONCE ->
                new CodedException(
                        ErrorCode.COMMIT_OUTCOME_UNKNOWN,
                        what
                                + " The write may or may not have been committed. Send it again with the same request ID.");
            case COMMIT ->
                new CodedException(
                        ErrorCode.COMMIT_OUTCOME_UNKNOWN,
                        what
                                + " The change may or may not have been made. Look before you send it again; with a request ID, that would be safe.");
        };
    }

    private PergolaException fail(Throwable thrown, boolean answered) {
        Throwable cause = Pending.causeOf(thrown);
        PergolaException failure = cause instanceof PergolaException known
                ? known
                : new PergolaException(
                        cause instanceof IOException
                                ? new CodedException(
                                        ErrorCode.IO_ERROR,
                                        "The server's reply is not whole (" + cause.getMessage()
                                                + "). Ask again. Anything that the request wrote has been committed.",
                                        cause)
                                : Failures.coded(cause));
        if (failed.compareAndSet(false, true)) {
            transport.ended(this);
            scope.failed(failure, answered || (head.isDone() && !head.isCompletedExceptionally()));
            head.completeExceptionally(failure);
        }
        return failure;
    }

    private Request request() {
        return Objects.requireNonNull(request);
    }

    static Executor after(long millis) {
        return CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS, Background.UNBOUNDED);
    }
}
