package dev.pergola;

import dev.pergola.actors.Conversation;
import org.jspecify.annotations.Nullable;

/** A session in this process. */
final class EmbeddedSession extends EmbeddedStatements implements Session {
    EmbeddedSession(Caller caller) {
        super(caller);
    }

    @Override
    public State state() {
        Conversation conversation = caller.conversation();
        if (conversation.hasFailed()) {
            return State.FAILED;
        }
        return conversation.inTransaction() ? State.IN_TRANSACTION : State.AUTO_COMMIT;
    }

    @Override
    public @Nullable String graph() {
        return caller.conversation().graph();
    }

    @Override
    public void close() {
        caller.conversation().close();
    }
}
