package dev.pergola.http.server;

import java.time.Duration;
import java.util.Map;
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
    private volatile boolean draining;

    /** Holds the request for its lifetime. */
    void add(Exchange exchange) {
        Long id = lastId.incrementAndGet();
        underWay.put(id, exchange);
        exchange.lifetime.whenOver(() -> underWay.remove(id));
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
