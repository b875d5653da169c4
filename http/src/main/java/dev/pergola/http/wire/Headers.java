package dev.pergola.http.wire;

/** The headers that are Pergola's own. */
public final class Headers {
    /** In a request, {@link #EXACT} has values of every kind travel unchanged, in both directions. */
    public static final String VALUES = "Pergola-Values";

    public static final String EXACT = "exact";

    /** In a request, {@code true} lowers the token's role to read. */
    public static final String READ_ONLY = "Pergola-Read-Only";

    /** The transaction or read session that a request runs in, or that a reply has left open. */
    public static final String SESSION = "Pergola-Session";

    /** As a request's {@link #SESSION}: statements may leave a transaction open. */
    public static final String NEW_SESSION = "new";

    /** In the reply to statements in a session, its state in lower case. */
    public static final String SESSION_STATE = "Pergola-Session-State";

    /** In the same reply, the graph of its last {@code USE}, percent-encoded. */
    public static final String SESSION_GRAPH = "Pergola-Session-Graph";

    /** In the reply to one step of a text, the ID under which the statements after it wait. */
    public static final String NEXT = "Pergola-Next";

    /** In a request, a name by which its sender can cancel it. */
    public static final String CALL = "Pergola-Call";

    /** In an import, {@code true} has each stage wait until its sender says {@code POST /calls/{name}/proceed}. */
    public static final String PACED = "Pergola-Paced";

    private Headers() {}
}
