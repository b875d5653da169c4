package dev.pergola.storage.folder;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.Engine;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.keyspace.SortedLoad;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One folder that holds, or will hold, a graph's keyspace. It starts as a draft, is filled by {@link #load} or
 * {@link #create}, becomes a graph's when it is published, and retires when the graph is replaced or dropped.
 * Thread-safe.
 */
public final class Generation {
    enum State {
        DRAFT,
        PUBLISHED,
        RETIRED,
        /** A write to the list of graphs failed. Only the next open can tell whether the list names this generation. */
        IN_DOUBT,
        /** Deleted, or its database is closed. */
        GONE
    }

    private final long number;
    private final Path folder;
    private final Engine engine;
    private volatile State state;
    private boolean created;
    private @Nullable SortedLoad load;
    private @Nullable Keyspace keyspace;

    Generation(long number, Path folder, Engine engine, State state) {
        this.number = number;
        this.folder = folder;
        this.engine = engine;
        this.state = state;
        this.created = state != State.DRAFT;
    }

    /** Starts to fill a draft. The caller finishes and closes the load. */
    public synchronized SortedLoad load() {
        requirePresent();
        load = engine.load(folder);
        return load;
    }

    /** Makes a draft an empty keyspace, and opens it. */
    public synchronized Keyspace create() {
        fillWithNothing();
        return open();
    }

    /** Opens the keyspace, which one caller has at a time. That caller closes it, or else the database does. */
    public synchronized Keyspace open() {
        requirePresent();
        requireFilled();
        keyspace = engine.open(folder);
        return keyspace;
    }

    /**
     * Abandons a draft, or removes a retired generation after its last reader; closes it first if need be. Does nothing
     * to one that is published, so a {@code finally} block may call it whether or not publishing succeeded.
     */
    public synchronized void delete() {
        if (state == State.DRAFT || state == State.RETIRED) {
            release();
            try {
                DurableFiles.deleteTree(folder);
            } catch (IOException e) {
                throw DiskErrors.failed("delete", folder, e);
            }
        }
    }

    synchronized void fillWithNothing() {
        requirePresent();
        engine.create(folder);
        created = true;
    }

    /** Where the files of its search indexes lie. It may not exist, and is deleted with the generation. */
    public Path searchFolder() {
        return folder.resolve("search");
    }

    public long number() {
        return number;
    }

    boolean isGone() {
        return state == State.GONE;
    }

    /** Runs the write that publishes this draft, during which nobody can delete it. */
    synchronized void publish(Runnable write) {
        if (state != State.DRAFT) {
            throw new IllegalStateException("Only a draft can be published, and " + folder + " is " + state);
        }
        requireFilled();
        state = State.IN_DOUBT;
        try {
            write.run();
            state = State.PUBLISHED;
        } catch (CodedException e) {
            state = e.code() == ErrorCode.COMMIT_OUTCOME_UNKNOWN ? State.IN_DOUBT : State.DRAFT;
            throw e;
        }
    }

    synchronized void retire() {
        state = State.RETIRED;
    }

    /** Closes whatever was handed out, for good. */
    synchronized void release() {
        state = State.GONE;
        try {
            if (load != null) {
                load.close();
            }
        } finally {
            if (keyspace != null) {
                keyspace.close();
            }
        }
    }

    private void requirePresent() {
        if (state == State.GONE) {
            throw new CodedException(
                    ErrorCode.DATABASE_CLOSED,
                    folder + " was deleted, or its database is closed. Open the graph again.");
        }
    }

    private void requireFilled() {
        if (!created && (load == null || !load.isFinished())) {
            throw new IllegalStateException(folder + " holds no keyspace until its load is finished");
        }
    }
}
