package dev.pergola.http.client;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Session;
import dev.pergola.actors.Failures;
import dev.pergola.http.wire.Headers;
import dev.pergola.http.wire.ImportPart;
import dev.pergola.query.syntax.Statement;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A session on a server. The server keeps it only during a transaction; the graph in use is kept here, and named in each
 * request. So one that is idle never expires, and outlives a restart of the server.
 */
final class RemoteSession extends RemoteStatements implements Session {
    private final Memory memory;

    RemoteSession(Transport transport, QueryOptions defaults) {
        this(transport, new Memory(transport), defaults);
    }

    private RemoteSession(Transport transport, Memory memory, QueryOptions defaults) {
        super(transport, memory, defaults);
        this.memory = memory;
    }

    @Override
    public State state() {
        return memory.state;
    }

    @Override
    public @Nullable String graph() {
        return memory.graph();
    }

    @Override
    public void close() {
        memory.closed = true;
        memory.drop(State.AUTO_COMMIT).join();
    }

    private static final class Memory implements Scope {
        private final Transport transport;
        private volatile State state = State.AUTO_COMMIT;
        private volatile @Nullable String graph;
        private volatile boolean closed;

        /** Null outside a transaction, and in one that the server no longer has. */
        private volatile @Nullable String id;

        Memory(Transport transport) {
            this.transport = transport;
        }

        @Override
        public @Nullable String graph() {
            return graph;
        }

        @Override
        public Scope running(StatementText text) {
            return new Running(this, text);
        }

        /** Gives up the transaction on the server, if there is one. */
        synchronized CompletableFuture<?> drop(State next) {
            String dropped = id;
            id = null;
            state = next;
            return dropped == null ? completedFuture(null) : transport.release(dropped);
        }

        @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for a session that was closed meanwhile.
        synchronized void become(State told, @Nullable String toldId, @Nullable String toldGraph) {
            if (id != null) {
                transport.forget(id);
            }
            if (toldId != null) {
                transport.hold(toldId);
            }
            state = told;
            id = toldId;
            graph = toldGraph == null ? graph : ImportPart.decode(toldGraph);
            if (closed) {
                drop(State.AUTO_COMMIT);
            }
        }
    }

    /** One text in the session. */
    private static final class Running implements Scope {
        private final Memory memory;
        private final StatementText text;
        private volatile boolean told;

        Running(Memory memory, StatementText text) {
            this.memory = memory;
            this.text = text;
        }

        @Override
        public void enter(Request request) {
            told = false;
            String id = memory.id;
            if (memory.closed) {
                throw Failures.sessionClosed();
            } else if (id != null) {
                request.withEffect(text::effectInTransaction);
            } else if (memory.state == State.FAILED) {
                // The server has nothing left to refuse statements with, so they are refused here.
                if (text.statements().stream().limit(1).noneMatch(Statement.Rollback.class::isInstance)) {
                    throw Failures.transactionFailed();
                }
                memory.state = State.AUTO_COMMIT;
            }
            request.header(Headers.SESSION, id == null ? Headers.NEW_SESSION : id);
        }

        @Override
        public void heard(Reply reply) {
            String state = reply.header(Headers.SESSION_STATE);
            if (state != null) {
                told = true;
                memory.become(
                        State.valueOf(state.toUpperCase(Locale.ROOT)),
                        reply.header(Headers.SESSION),
                        reply.header(Headers.SESSION_GRAPH));
            }
        }

        /** Unless the server has said where the session stands, any transaction that would be open has failed. */
        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The caller does not wait for the rollback.
        public void failed(PergolaException failure, boolean answered) {
            boolean open = memory.state != State.AUTO_COMMIT;
            if (!told && !memory.closed && (open || !answered)) {
                memory.drop(text.leavesTransactionOpen(open) ? State.FAILED : State.AUTO_COMMIT);
            }
        }
    }
}
