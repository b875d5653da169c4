package dev.pergola.http.client;

import dev.pergola.Graph;
import dev.pergola.ManualTransaction;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.ReadSession;
import dev.pergola.actors.Failures;
import dev.pergola.http.wire.CallFields;

/** A graph on a server. */
final class RemoteGraph extends RemoteWrites implements Graph {
    RemoteGraph(Transport transport, QueryOptions defaults) {
        super(transport, Scope.NONE, defaults);
    }

    @Override
    public Graph with(QueryOptions options) {
        transport.checkOpen();
        if (options.requestId() != null) {
            throw new PergolaException(Failures.requestIdAsDefault());
        }
        return new RemoteGraph(transport, resolve(options));
    }

    @Override
    public ManualTransaction begin() {
        return RemoteTransaction.begin(transport, opening("transactions"));
    }

    @Override
    public ReadSession readSession() {
        return transport.json(
                opening("read-sessions"),
                opened -> new Pinned(new Pin(transport, opened.text("id")), opened.integer("sequence")));
    }

    private Request opening(String route) {
        return Request.onGraph(route, defaults, Request.Effect.PASSING).body(CallFields.budgetOf(defaults));
    }

    /** The server keeps its graph and its budget. */
    private static final class Pinned extends RemoteReads implements ReadSession {
        private final Pin pin;
        private final long sequence;

        Pinned(Pin pin, long sequence) {
            super(pin.transport, pin, QueryOptions.DEFAULT);
            this.pin = pin;
            this.sequence = sequence;
        }

        @Override
        public long sequence() {
            return sequence;
        }

        @Override
        public void close() {
            pin.end(Failures::sessionClosed).join();
        }
    }
}
