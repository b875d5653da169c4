package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.Objects;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Holds a graph's snapshot from one call to the next, until it is ended, goes unused for the idle limit, or outlives
 * its time. What it holds is freed when the last call that uses it is over. Thread-safe.
 */
abstract class Pin {
    static final long FOREVER = Long.MAX_VALUE;

    /** Why it was ended, as the error that later calls get. */
    record Ending(ErrorCode code, String message) {
        static Ending of(CodedException error) {
            return new Ending(error.code(), String.valueOf(error.getMessage()));
        }

        CodedException error() {
            return new CodedException(code, message);
        }
    }

    final Database database;
    private final String noun;
    private final long idleNanos;
    private final long lifeNanos;
    private final long bornAt = System.nanoTime();

    // Guarded by this.
    private long usedAt = bornAt;
    private int users;
    private @Nullable Ending ending;
    private @Nullable ScheduledFuture<?> alarm;

    /** Call {@link #watch} next. */
    Pin(Database database, String noun, long lifeNanos) {
        this.database = database;
        this.noun = noun;
        this.idleNanos = TimeUnit.NANOSECONDS.convert(database.options().idleLimit());
        this.lifeNanos = lifeNanos;
    }

    /** The work for a task on the named graph, which must be this pin's. Null names the default graph. */
    abstract Work workOn(Task task, @Nullable GraphName name);

    /** The exact name of the keyspace that it holds, if it has taken one. */
    abstract @Nullable GraphName keyspace();

    /** Hears that a call which used it has failed. */
    void callFailed() {}

    /** Runs once, as soon as it is ended. */
    void ended() {}

    /** Runs once, when it has been ended and no call uses it. */
    abstract void free();

    /** Counts it among the database's pins and starts its clocks. If that is refused, it is freed. */
    final synchronized void watch() {
        try {
            database.pins().add(this);
        } catch (CodedException refused) {
            end(Ending.of(refused));
            throw refused;
        }
        checkClocks();
    }

    /** Throws the reason for which it was ended, if it was. */
    final synchronized void checkAlive() {
        if (ending != null) {
            throw ending.error();
        }
    }

    final synchronized boolean isAlive() {
        return ending == null;
    }

    /** Keeps what it holds until {@link #release}, and returns the number of calls that now do. */
    final synchronized int use() {
        checkAlive();
        return ++users;
    }

    final synchronized void release() {
        usedAt = System.nanoTime();
        if (--users == 0 && ending != null) {
            free();
        }
    }

    /** Only the first reason counts. */
    final synchronized void end(Ending reason) {
        if (ending != null) {
            return;
        }
        ending = reason;
        database.pins().remove(this);
        if (alarm != null) {
            alarm.cancel(false);
        }
        ended();
        if (users == 0) {
            free();
        }
    }

    final void checkSameGraph(OpenGraph own, @Nullable GraphName ownName, @Nullable GraphName name) {
        if (!Objects.equals(name, ownName) && !database.graphs().means(name, own)) {
            throw Failures.secondGraph(noun, database.graphs().resolve(name));
        }
    }

    private synchronized void checkClocks() {
        long now = System.nanoTime();
        long idleLeft = users > 0 ? idleNanos : idleNanos - (now - usedAt);
        long lifeLeft = lifeNanos - (now - bornAt);
        if (lifeLeft <= 0) {
            end(new Ending(
                    ErrorCode.TIMEOUT,
                    "The " + noun + " ran past its timeout, and nothing of it was written. Shorten it, or raise the"
                            + " timeout (timeoutMs in its budget)."));
        } else if (idleLeft <= 0) {
            end(new Ending(
                    ErrorCode.TIMEOUT,
                    "The " + noun + " was not used for " + TimeUnit.NANOSECONDS.toMillis(idleNanos) + " ms, and has"
                            + " lost its snapshot and any changes. Start again, or raise idleLimit in the settings."));
        } else if (ending == null) {
            alarm = Background.ALARMS.schedule(this::checkClocks, Math.min(idleLeft, lifeLeft), TimeUnit.NANOSECONDS);
        }
    }
}
