package dev.pergola.http.server;

import dev.pergola.actors.Failures;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Lets so many queries run and so many wait, first come first served. The rest are {@code overloaded}. Thread-safe. */
final class Admission {
    private final int maxRunning;
    private final int maxWaiting;
    private final Duration maxWait;
    private final Executor executor;
    private final Map<Lifetime, CompletableFuture<Void>> waiting = new LinkedHashMap<>();
    private int running;

    Admission(ServerOptions options, Executor executor) {
        this.maxRunning = options.maxRunning();
        this.maxWaiting = options.maxWaiting();
        this.maxWait = options.maxWait();
        this.executor = executor;
    }

    /** Completes when the request's turn has come. It keeps its place, running or waiting, for its lifetime. */
    CompletionStage<Void> enter(Lifetime lifetime) {
        CompletableFuture<Void> turn = new CompletableFuture<>();
        boolean atOnce;
        synchronized (this) {
            atOnce = running < maxRunning;
            if (atOnce) {
                running++;
            } else if (waiting.size() < maxWaiting) {
                waiting.put(lifetime, turn);
            } else {
                throw overloaded("and " + maxWaiting + " more are waiting");
            }
        }
        lifetime.whenOver(() -> leave(lifetime, turn));
        if (atOnce) {
            turn.complete(null);
            return turn;
        }
        return turn.orTimeout(maxWait.toMillis(), TimeUnit.MILLISECONDS).exceptionally(failure -> {
            throw failure instanceof TimeoutException
                    ? overloaded("and this one has waited for " + maxWait.toMillis() + " ms")
                    : Failures.cancelled();
        });
    }

    synchronized int running() {
        return running;
    }

    synchronized int waiting() {
        return waiting.size();
    }

    private void leave(Lifetime lifetime, CompletableFuture<Void> turn) {
        synchronized (this) {
            if (waiting.remove(lifetime) == null) {
                passOn();
            }
        }
        if (!turn.isDone()) {
            turn.cancel(false);
        }
    }

    private void passOn() {
        Iterator<CompletableFuture<Void>> line = waiting.values().iterator();
        if (line.hasNext()) {
            CompletableFuture<Void> next = line.next();
            line.remove();
            executor.execute(() -> next.complete(null));
        } else {
            running--;
        }
    }

    private CodedException overloaded(String queue) {
        return new CodedException(
                ErrorCode.OVERLOADED,
                "The server is running " + maxRunning + " queries, " + queue
                        + ". Nothing was run. Try again, or raise the limits under queries in its settings.");
    }
}
