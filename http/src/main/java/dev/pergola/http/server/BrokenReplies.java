package dev.pergola.http.server;

import dev.pergola.http.wire.Headers;
import dev.pergola.http.wire.Problem;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Why the last few named requests broke off whose replies have no place for an error. Thread-safe. */
final class BrokenReplies {
    private static final int MAX_KEPT = 64;

    private record Key(String database, String token, String call) {
        Key(Exchange exchange, String call) {
            this(exchange.databaseName(), exchange.caller().id(), call);
        }
    }

    private final Map<Key, Problem> causes = new LinkedHashMap<>();

    synchronized void note(Exchange exchange, Problem cause) {
        causes.put(new Key(exchange, Exchange.header(exchange.request(), Headers.CALL)), cause);
        if (causes.size() > MAX_KEPT) {
            causes.remove(causes.keySet().iterator().next());
        }
    }

    /** Of a request that the asker's own token made. */
    synchronized @Nullable Problem causeOf(String call, Exchange asker) {
        return causes.get(new Key(asker, call));
    }
}
