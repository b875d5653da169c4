package dev.pergola.actors;

import dev.pergola.query.budget.Budget;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs an application's code in a transaction, on the caller's thread, and again if its commit loses. As with a
 * statement, the last try holds the turn to write, and one timeout covers all tries.
 */
public final class RetriedTransaction {
    /** What the try that committed returned, and its commit or, if it changed nothing, the one that it read. */
    public record Committed<T extends @Nullable Object>(T value, long sequence) {}

    private RetriedTransaction() {}

    /** Whatever the body throws rolls the transaction back, and passes through. */
    public static <T extends @Nullable Object> Committed<T> run(
            Conversation outside, CallOptions options, Function<Conversation, T> body) {
        Database database = outside.database();
        GraphName named = outside.graphFor(options);
        GraphName name = named == null ? null : database.graphs().keyspaceOf(named);
        Patience patience = new Patience(options.budget());
        for (int losses = 0; ; losses++) {
            patience.check();
            OpenGraph graph = database.graphs().enterOrCreateFirst(name);
            Ticket turn = losses < Write.TRIES_WITHOUT_TURN ? null : awaitTurn(graph, patience);
            OpenTransaction transaction = new OpenTransaction(database, false, patience.nanosLeft());
            transaction.begin(name, graph, turn);
            transaction.watch();
            try {
                T value = body.apply(new Conversation(database, Conversation.Kind.PINNED, transaction));
                Outcome outcome = commit(transaction, options.budget(), patience);
                if (outcome != null) {
                    return new Committed<T>(value, outcome.sequence());
                }
            } finally {
                transaction.rollBack();
            }
        }
    }

    /** Null if it lost. */
    private static @Nullable Outcome commit(OpenTransaction transaction, Budget budget, Patience patience) {
        patience.check();
        if (Thread.currentThread().isInterrupted()) {
            throw Failures.interrupted();
        }
        try {
            Duration left = Duration.ofNanos(Math.max(1, patience.nanosLeft()));
            return transaction.commit(budget.withTimeout(left)).awaitNext().outcome();
        } catch (CodedException e) {
            if (e.code() != ErrorCode.VERSION_CONFLICT) {
                throw e;
            }
            return null;
        }
    }

    /** If it fails, it leaves the graph. */
    private static Ticket awaitTurn(OpenGraph graph, Patience patience) {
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
