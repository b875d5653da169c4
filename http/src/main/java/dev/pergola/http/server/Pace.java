package dev.pergola.http.server;

import dev.pergola.actors.Failures;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Holds a request's work until its client has heard of a stage, as a listener in this process would. Thread-safe. */
final class Pace {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private final Semaphore answers = new Semaphore(0);
    private final Lifetime lifetime;
    private volatile boolean abandoned;

    Pace(Lifetime lifetime) {
        this.lifetime = lifetime;
        lifetime.whenOver(this::proceed);
    }

    /** Throws {@code cancelled} if the request ends. A client that has once failed to answer is not waited for again. */
    void await() {
        try {
            abandoned =
                    abandoned || lifetime.isOver() || !answers.tryAcquire(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (lifetime.isOver()) {
            throw Failures.cancelled();
        }
    }

    void proceed() {
        answers.release();
    }
}
