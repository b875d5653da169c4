package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.time.Duration;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * One try of a transaction that an application's code drives. As with a statement, the last try holds the turn to write,
 * and one timeout covers all tries.
 */
public final class TransactionTry {
    private final Conversation outside;
    private final CallOptions options;
    private final Patience patience;
    private final int losses;
    private final OpenTransaction transaction;
    private final AtomicBoolean mayRetry = new AtomicBoolean();

    public TransactionTry(Conversation outside, CallOptions options) {
        this(outside, options, new Patience(options.budget()), 0);
    }

    private TransactionTry(Conversation outside, CallOptions options, Patience patience, int losses) {
        this.outside = outside;
        this.options = options;
        this.patience = patience;
        this.losses = losses;
        patience.check();
        Graphs graphs = outside.database().graphs();
        GraphName named = outside.graphFor(options);
        GraphName name = named == null ? null : graphs.keyspaceOf(named);
        OpenGraph graph = options.readOnly() ? graphs.enter(name) : graphs.enterOrCreateFirst(name);
        Ticket turn = losses < Write.TRIES_WITHOUT_TURN ? null : awaitTurn(graph);
        transaction = new OpenTransaction(outside.database(), options.readOnly(), patience.nanosLeft());
        transaction.begin(name, graph, turn);
        transaction.watch();
    }

    /** For the calls that are part of it. */
    public Conversation inside() {
        return new Conversation(outside.database(), Conversation.Kind.PINNED, transaction);
    }

    /** Its commit or, if it changed nothing, the one that it read. Empty if it lost. It ends in any case. */
    public OptionalLong commit() {
        try {
            patience.check();
            if (Thread.currentThread().isInterrupted()) {
                throw Failures.interrupted();
            }
            Duration left = Duration.ofNanos(Math.max(1, patience.nanosLeft()));
            Output output =
                    transaction.commit(options.budget().withTimeout(left)).awaitNext();
            return OptionalLong.of(Objects.requireNonNull(output.outcome()).sequence());
        } catch (CodedException e) {
            if (e.code() != ErrorCode.VERSION_CONFLICT) {
                throw e;
            }
            mayRetry.set(true);
            return OptionalLong.empty();
        } finally {
            transaction.rollBack();
        }
    }

    /** The try after this one, which must have lost. It may wait for the turn to write. */
    public TransactionTry next() {
        if (!mayRetry.getAndSet(false)) {
            throw Failures.nothingToRetry();
        }
        return new TransactionTry(outside, options, patience, losses + 1);
    }

    /** Rolls it back unless it has ended, and rules out a next try. */
    public void close() {
        mayRetry.set(false);
        transaction.rollBack();
    }

    /** If it fails, it leaves the graph. */
    private Ticket awaitTurn(OpenGraph graph) {
        try {
            Ticket turn = graph.writer().takeTurn();
            while (patience.waitFor(turn) instanceof Step.Waiting waiting) {
                Waits.await(waiting.until(), waiting.nanos(), patience::cancel);
            }
            return turn;
        } catch (RuntimeException | Error thrown) {
            graph.leave();
            throw thrown;
        }
    }
}
