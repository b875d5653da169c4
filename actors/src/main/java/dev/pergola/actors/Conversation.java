package dev.pergola.actors;

import dev.pergola.query.budget.Budget;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What calls share: the graph that they use, and a transaction or snapshot that outlasts each of them. */
public final class Conversation {
    private static final Pin.Ending CLOSED = Pin.Ending.of(Failures.sessionClosed());

    /** How much a statement may leave behind for later calls. */
    enum Kind {
        /** Nothing. */
        SEPARATE_CALLS,
        /** A {@code USE}, and an open transaction. */
        SESSION,
        /** Nothing, and it cannot end the pin that it runs on. */
        PINNED
    }

    private final Database database;
    private final Kind kind;
    private volatile @Nullable GraphName used;
    private volatile @Nullable Pin pin;
    private volatile boolean closed;

    Conversation(Database database, Kind kind, @Nullable Pin pin) {
        this.database = database;
        this.kind = kind;
        this.pin = pin;
    }

    /** Thread-safe. */
    public static Conversation ofSeparateCalls(Database database) {
        return new Conversation(database, Kind.SEPARATE_CALLS, null);
    }

    /** Serves one call at a time. */
    public static Conversation session(Database database) {
        return new Conversation(database, Kind.SESSION, null);
    }

    /** On the graph's newest snapshot. Thread-safe. */
    public Conversation readSession(@Nullable String graph) {
        database.checkOpen();
        PinnedSnapshot snapshot = new PinnedSnapshot(database, GraphName.orDefault(graph));
        snapshot.watch();
        return new Conversation(database, Kind.PINNED, snapshot);
    }

    public Script script(String text, Map<String, ?> parameters, CallOptions options) {
        return new Script(this, text, parameters, options);
    }

    /** The graph of the last {@code USE}. */
    public @Nullable String graph() {
        GraphName name = used;
        return name == null ? null : name.text();
    }

    /** Whether a transaction has been started and not ended by its owner. */
    public boolean inTransaction() {
        return pin instanceof OpenTransaction;
    }

    /** Whether that transaction has failed or expired. */
    public boolean hasFailed() {
        return pin instanceof OpenTransaction transaction && !transaction.isAlive();
    }

    /** For a read session. */
    public long sequence() {
        return ((PinnedSnapshot) Objects.requireNonNull(pin)).sequence();
    }

    /** Rolls back any transaction, and lets go of any snapshot. Safe on any thread. */
    public synchronized void close() {
        closed = true;
        Pin held = pin;
        if (held != null) {
            held.end(CLOSED);
        }
        if (kind == Kind.SESSION) {
            pin = null;
        }
    }

    Database database() {
        return database;
    }

    Kind kind() {
        return kind;
    }

    @Nullable
    Pin pin() {
        return pin;
    }

    void checkOpen() {
        database.checkOpen();
        if (closed) {
            throw CLOSED.error();
        }
    }

    /** The graph that a call starts with. */
    @Nullable
    GraphName graphFor(CallOptions options) {
        return options.graph() == null ? used : GraphName.orDefault(options.graph());
    }

    void use(GraphName graph) {
        if (kind == Kind.SESSION) {
            used = graph;
        }
    }

    synchronized void startTransaction(boolean readOnly) {
        checkOpen();
        OpenTransaction transaction = new OpenTransaction(database, readOnly, Pin.FOREVER);
        transaction.watch();
        pin = transaction;
    }

    /** Takes a session's transaction out of it, for the caller to end. */
    synchronized @Nullable OpenTransaction takeTransaction() {
        OpenTransaction transaction = (OpenTransaction) pin;
        pin = null;
        return transaction;
    }

    /** Starts a task on the pin, or else by itself on the graph's newest snapshot. */
    Outputs start(Task task, @Nullable GraphName name, @Nullable RequestId requestId, Budget budget) {
        Pin held = pin;
        // After the pin was read: a session that was closed meanwhile must not commit part of its transaction.
        checkOpen();
        MappedRead mapped = MappedRead.of(task, name, held == null ? null : held.keyspace(), database.graphs(), budget);
        if (mapped != null) {
            return start(mapped, GraphName.TABLES, requestId, budget);
        } else if (held != null) {
            if (requestId != null) {
                throw Failures.requestIdInTransaction();
            }
            return new Execution(database, held.workOn(task, name));
        }
        OpenGraph graph = database.graphs().enter(name);
        return new Execution(
                database,
                task.writes()
                        ? new Write(database, graph, Unit.of(task, requestId, budget))
                        : new SnapshotRead(database.engine(), graph, graph.acquireOrLeave(), task));
    }
}
