package dev.pergola.http.client;

import dev.pergola.http.wire.Headers;
import dev.pergola.storage.error.CodedException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A transaction or read session that the server keeps under an ID, until it is ended here or expires there. */
class Pin implements Scope {
    final Transport transport;
    final String id;
    private final AtomicReference<@Nullable Supplier<CodedException>> ending = new AtomicReference<>();

    Pin(Transport transport, String id) {
        this.transport = transport;
        this.id = id;
        transport.hold(id);
    }

    @Override
    public void enter(Request request) {
        checkAlive();
        request.header(Headers.SESSION, id);
    }

    /** Throws the reason for which it was ended, if it was. */
    final void checkAlive() {
        Supplier<CodedException> reason = ending.get();
        if (reason != null) {
            throw reason.get();
        }
    }

    /** Refuses later calls. Only the first reason counts. */
    final void refuse(Supplier<CodedException> reason) {
        ending.compareAndSet(null, reason);
    }

    /** Also has the server end it. */
    final CompletableFuture<?> end(Supplier<CodedException> reason) {
        refuse(reason);
        return transport.release(id);
    }
}
