package dev.pergola.http.server;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The time from a request's arrival until its reply has left, its client has gone, or it is cancelled. Thread-safe. */
final class Lifetime {
    private final List<Runnable> endings = new ArrayList<>(4);
    private boolean over;

    /** Has the action run once at the end, or at once if that is past. Later ones run first. It must not block. */
    void whenOver(Runnable action) {
        synchronized (this) {
            if (!over) {
                endings.add(action);
                return;
            }
        }
        action.run();
    }

    synchronized boolean isOver() {
        return over;
    }

    void end() {
        synchronized (this) {
            if (over) {
                return;
            }
            over = true;
        }
        for (int i = endings.size() - 1; i >= 0; i--) {
            try {
                endings.get(i).run();
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(Lifetime.class).error("A request did not end cleanly.", e);
            }
        }
    }

    /** Runs the work on this thread, which the end interrupts. It returns with no interrupt pending. */
    <T> T interrupting(Supplier<T> work) {
        AtomicReference<@Nullable Thread> worker = new AtomicReference<>(Thread.currentThread());
        whenOver(() -> {
            synchronized (worker) {
                Thread thread = worker.get();
                if (thread != null) {
                    thread.interrupt();
                }
            }
        });
        try {
            return work.get();
        } finally {
            synchronized (worker) {
                worker.set(null);
            }
            Thread.interrupted();
        }
    }
}
