package dev.pergola;

import dev.pergola.actors.CallOptions;
import dev.pergola.actors.Conversation;
import dev.pergola.actors.Failures;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * On whose behalf, and with which defaults, an object of the API makes its calls.
 *
 * @param closed set when the {@link Pergola} that it came from is closed
 */
record Caller(Conversation conversation, CallOptions defaults, AtomicBoolean closed) {
    Caller in(Conversation other) {
        return new Caller(other, defaults, closed);
    }

    /** The defaults, with what the options set. Throws if the database is closed. */
    @SuppressWarnings("ReferenceEquality") // Only a shortcut.
    CallOptions resolve(QueryOptions options) {
        checkOpen();
        if (options == QueryOptions.DEFAULT) {
            return defaults;
        }
        String graph = options.graph() == null ? defaults.graph() : options.graph();
        return new CallOptions(
                graph,
                options.applyTo(defaults.budget()),
                options.requestId(),
                defaults.readOnly(),
                defaults.ceiling());
    }

    void checkOpen() {
        if (closed.get()) {
            throw new PergolaException(Failures.closed());
        }
    }
}
