package dev.pergola.query.expr;

import dev.pergola.query.budget.Holdings;
import dev.pergola.query.budget.Meter;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.GraphWriter;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the operators and expressions of one run share. */
public final class Execution {
    private final @Nullable GraphWriter transaction;
    private final @Nullable Object[] parameters;
    private final Meter meter;
    private @Nullable GraphReader graph;
    private @Nullable Execution outer;
    private @Nullable Holdings holdings;
    private boolean conditionPutOff;
    private @Nullable IdentityHashMap<Expr, Object> states;

    public Execution(GraphReader graph, @Nullable GraphWriter transaction, @Nullable Object[] parameters, Meter meter) {
        this.graph = graph;
        this.transaction = transaction;
        this.parameters = parameters;
        this.meter = meter;
    }

    /** The graph as the last finished write clause left it. An operator asks only once it has been given rows. */
    public GraphReader graph() {
        if (graph == null) {
            graph = transaction().reader();
        }
        return graph;
    }

    /** The run of steps within a step or an expression, which only read. */
    public Execution nested() {
        Execution inner = nested(meter);
        inner.outer = this;
        return inner;
    }

    /** The threads and files of this run's steps. */
    public Holdings holdings() {
        if (holdings == null) {
            holdings = new Holdings(outer == null ? meter.holdings() : outer.holdings());
        }
        return holdings;
    }

    /** For when this run's steps are dropped before their end. */
    public void abandon() {
        if (holdings != null) {
            holdings.releaseAll();
        }
    }

    /** The same with a meter of its own, for a lane of a parallel scan. */
    public Execution nested(Meter own) {
        return new Execution(graph(), transaction, parameters, own);
    }

    /** What an expression keeps from one batch to the next, made when it first asks. */
    public <T> T stateOf(Expr owner, Class<T> type, Supplier<T> maker) {
        if (states == null) {
            states = new IdentityHashMap<>();
        }
        Object state = states.get(owner);
        if (state == null) {
            state = maker.get();
            states.put(owner, state);
        }
        return type.cast(state);
    }

    public boolean inTransaction() {
        return transaction != null;
    }

    public GraphWriter transaction() {
        return Objects.requireNonNull(transaction, "a plan that writes needs a transaction");
    }

    /** Lets the clauses that follow see the changes so far. */
    public void finishWriteClause() {
        graph = null;
    }

    public @Nullable Object parameter(int index) {
        return parameters[index];
    }

    public Meter meter() {
        return meter;
    }

    /**
     * Notes that a condition or a key failed when it was tried ahead of its turn, and so let its rows pass. A failure
     * that does not lie in the values is thrown.
     */
    public void putOff(CodedException failure) {
        if (!liesInValues(failure)) {
            throw failure;
        }
        conditionPutOff = true;
    }

    /** Whether other rows might not have caused the failure. */
    public static boolean liesInValues(CodedException failure) {
        return failure.code() == ErrorCode.TYPE_ERROR
                || failure.code() == ErrorCode.ARITHMETIC_ERROR
                || failure.code() == ErrorCode.INVALID_ARGUMENT;
    }

    public boolean conditionPutOff() {
        return conditionPutOff;
    }
}
