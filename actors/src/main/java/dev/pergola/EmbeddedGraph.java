package dev.pergola;

import dev.pergola.actors.Failures;
import dev.pergola.actors.TransactionTry;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.LongConsumer;

/** A graph in this process, with its transactions and read sessions. */
final class EmbeddedGraph extends EmbeddedWrites implements Graph {
    EmbeddedGraph(Caller caller) {
        super(caller);
    }

    @Override
    public Graph with(QueryOptions options) {
        if (options.requestId() != null) {
            throw new PergolaException(Failures.requestIdAsDefault());
        }
        return new EmbeddedGraph(new Caller(caller.conversation(), caller.resolve(options), caller.closed()));
    }

    @Override
    public ManualTransaction begin() {
        caller.checkOpen();
        return new Run(
                caller, EmbeddedPergola.coded(() -> new TransactionTry(caller.conversation(), caller.defaults())));
    }

    @Override
    public ReadSession readSession() {
        caller.checkOpen();
        return new Pinned(caller.in(EmbeddedPergola.coded(
                () -> caller.conversation().readSession(caller.defaults().graph()))));
    }

    private static final class Run extends EmbeddedWrites implements ManualTransaction {
        private final TransactionTry attempt;
        private final List<LongConsumer> afterCommit = new ArrayList<>();

        Run(Caller outside, TransactionTry attempt) {
            super(outside.in(attempt.inside()));
            this.attempt = attempt;
        }

        @Override
        public void afterCommit(LongConsumer action) {
            afterCommit.add(Objects.requireNonNull(action, "action"));
        }

        @Override
        public OptionalLong tryCommit() {
            OptionalLong sequence = EmbeddedPergola.coded(attempt::commit);
            sequence.ifPresent(committed -> List.copyOf(afterCommit).forEach(action -> action.accept(committed)));
            return sequence;
        }

        @Override
        public ManualTransaction retry() {
            return new Run(caller, EmbeddedPergola.coded(attempt::next));
        }

        @Override
        public void close() {
            attempt.close();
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
