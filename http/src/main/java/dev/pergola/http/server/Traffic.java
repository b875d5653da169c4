package dev.pergola.http.server;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * The requests under way on all of a server's connections. Pekko HTTP's own termination waits for a reply's head, but
 * cuts off its streamed body. Thread-safe.
 */
final class Traffic {
    private static final long POLL_NANOS = 5_000_000;

    private final Map<Long, Exchange> underWay = new ConcurrentHashMap<>();
    private final AtomicLong lastId = new AtomicLong();

    /** By database and ID, since a copy of a database has the same tokens. */
    private final Set<List<String>> revoked = ConcurrentHashMap.newKeySet();

    private volatile boolean draining;

    /** Holds the request for its lifetime. */
    void add(Exchange exchange) {
        Long id = lastId.incrementAndGet();
        underWay.put(id, exchange);
        exchange.lifetime.whenOver(() -> underWay.remove(id));
        if (!revoked.isEmpty()
                && revoked.contains(
                        List.of(exchange.databaseName(), exchange.caller().id()))) {
            exchange.lifetime.end();
        }
    }

    /** Ends the other requests of a token that was just revoked, also one that has been let in and is not here yet. */
    void endThoseOf(String tokenId, Exchange revoking) {
        revoked.add(List.of(revoking.databaseName(), tokenId));
        to(revoking.served()).values().stream()
                .filter(other -> other.caller().id().equals(tokenId) && !other.equals(revoking))
                .forEach(other -> other.lifetime.end());
    }

    /** Those to one database, by their IDs, oldest first. */
    SortedMap<Long, Exchange> to(Served database) {
        SortedMap<Long, Exchange> found = new TreeMap<>(underWay);
        found.values().removeIf(exchange -> !exchange.databaseName().equals(database.name()));
        return found;
    }

    /** Whether new requests are to be refused. */
    boolean isDraining() {
        return draining;
    }

    /** Returns when nothing is under way, or after the limit. */
    void drain(Duration limit) {
        draining = true;
        long deadline = System.nanoTime() + limit.toNanos();
        while (!underWay.isEmpty() && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    void cancelAll() {
        underWay.values().forEach(exchange -> exchange.lifetime.end());
    }
}
