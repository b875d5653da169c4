package dev.pergola;

import dev.pergola.actors.RetriedTransaction;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A graph in this process, with its transactions and read sessions. */
final class EmbeddedGraph extends EmbeddedWrites implements Graph {
    EmbeddedGraph(Caller caller) {
        super(caller);
    }

    @Override
    public Graph with(QueryOptions options) {
        if (options.requestId() != null) {
            throw new PergolaException(
                    ErrorCode.INVALID_ARGUMENT, "A request ID names one call. Pass it to apply or execute.");
        }
        return new EmbeddedGraph(new Caller(caller.conversation(), caller.resolve(options), caller.closed()));
    }

    @Override
    @SuppressWarnings({"overloads", "FunctionalInterfaceClash"})
    public <T extends @Nullable Object> T transaction(Body<T> body) {
        caller.checkOpen();
        List<LongConsumer> afterCommit = new ArrayList<>();
        RetriedTransaction.Committed<T> committed;
        try {
            committed = RetriedTransaction.<T>run(caller.conversation(), caller.defaults(), inside -> {
                afterCommit.clear();
                return body.apply(new Run(caller.in(inside), afterCommit));
            });
        } catch (CodedException e) {
            throw new PergolaException(e);
        }
        List.copyOf(afterCommit).forEach(action -> action.accept(committed.sequence()));
        return committed.value();
    }

    @Override
    public ReadSession readSession() {
        caller.checkOpen();
        return new Pinned(caller.in(EmbeddedPergola.coded(
                () -> caller.conversation().readSession(caller.defaults().graph()))));
    }

    private static final class Run extends EmbeddedWrites implements Transaction {
        private final List<LongConsumer> afterCommit;

        Run(Caller caller, List<LongConsumer> afterCommit) {
            super(caller);
            this.afterCommit = afterCommit;
        }

        @Override
        public void afterCommit(LongConsumer action) {
            afterCommit.add(Objects.requireNonNull(action, "action"));
        }
    }

    private static final class Pinned extends EmbeddedReads implements ReadSession {
        Pinned(Caller caller) {
            super(caller);
        }

        @Override
        public long sequence() {
            return caller.conversation().sequence();
        }

        @Override
        public void close() {
            caller.conversation().close();
        }
    }
}
