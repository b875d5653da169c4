package dev.pergola.http.client;

import dev.pergola.PergolaException;
import org.jspecify.annotations.Nullable;

/** What calls share on the server: nothing, a session, a transaction or a read session. Thread-safe. */
interface Scope {
    Scope NONE = new Scope() {};

    /** Makes the request part of it. Throws if it takes no such call now. */
    default void enter(Request request) {}

    /** Sees each reply's head, before its caller does. */
    default void heard(Reply reply) {}

    /**
     * Hears that a call failed, before its caller does.
     *
     * @param answered whether the failure is the server's own answer
     */
    default void failed(PergolaException failure, boolean answered) {}

    /** The graph for a call that names none. */
    default @Nullable String graph() {
        return null;
    }

    /** The scope of one call that runs this text. */
    default Scope running(StatementText text) {
        return this;
    }
}
