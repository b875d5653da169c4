package dev.pergola.http.server;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * The work under way on all of a server's connections. Pekko HTTP's own termination waits for a reply's head, but cuts
 * off its streamed body. Thread-safe.
 */
final class Traffic {
    private static final long POLL_NANOS = 5_000_000;

    private final AtomicInteger underWay = new AtomicInteger();
    private volatile boolean draining;

    void add(int change) {
        underWay.addAndGet(change);
    }

    /** Whether new requests are to be refused. */
    boolean isDraining() {
        return draining;
    }

    /** Returns when nothing is under way, or after the limit. */
    void drain(Duration limit) {
        draining = true;
        long deadline = System.nanoTime() + limit.toNanos();
        while (underWay.get() > 0 && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(POLL_NANOS);
        }
    }
}
