package dev.pergola.query.budget;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The threads and files that a part of a statement holds, and must let go of if it is cut short. Thread-safe. */
public final class Holdings {
    private final @Nullable Holdings outer;
    private final Set<Runnable> releases = new LinkedHashSet<>();

    /** What is held here is also held by the outer part. */
    public Holdings(@Nullable Holdings outer) {
        this.outer = outer;
    }

    public synchronized void add(Runnable release) {
        releases.add(release);
        if (outer != null) {
            outer.add(release);
        }
    }

    public synchronized void remove(Runnable release) {
        releases.remove(release);
        if (outer != null) {
            outer.remove(release);
        }
    }

    /** Runs each release, which removes itself. */
    public void releaseAll() {
        List<Runnable> held;
        synchronized (this) {
            held = List.copyOf(releases);
        }
        held.forEach(Runnable::run);
    }
}
