package dev.pergola.query.expr;

import dev.pergola.query.budget.Holdings;
import dev.pergola.query.budget.Meter;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.GraphWriter;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the operators and expressions of one run share. */
public final class Execution {
    private final @Nullable GraphWriter transaction;
    private final @Nullable Object[] parameters;
    private final Meter meter;
    private final List<GraphReader> others;

    /** The same run on each of the statement's graphs, once one of them has been asked for, and this one's place. */
    private Execution @Nullable [] siblings;

    private int place;
    private @Nullable GraphReader graph;
    private @Nullable Execution outer;
    private @Nullable Holdings holdings;
    private boolean conditionPutOff;
    private @Nullable IdentityHashMap<Expr, Object> states;

    public Execution(GraphReader graph, @Nullable GraphWriter transaction, @Nullable Object[] parameters, Meter meter) {
        this(graph, List.of(), transaction, parameters, meter);
    }

    /** A statement in SQL runs on the tables, which are its graph 0, and reads the others as its graphs from 1 on. */
    public Execution(
            GraphReader graph,
            List<GraphReader> others,
            @Nullable GraphWriter transaction,
            @Nullable Object[] parameters,
            Meter meter) {
        this.others = others;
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
        inner.on(0).outer = this;
        return inner;
    }

    /** The threads and files of this run's steps. */
    public Holdings holdings() {
        if (place != 0) {
            return on(0).holdings();
        } else if (holdings == null) {
            holdings = new Holdings(outer == null ? meter.holdings() : outer.holdings());
        }
        return holdings;
    }

    /** For when this run's steps are dropped before their end. */
    public void abandon() {
        if (place != 0) {
            on(0).abandon();
        } else if (holdings != null) {
            holdings.releaseAll();
        }
    }

    /** The same with a meter of its own, for a lane of a parallel scan. */
    public Execution nested(Meter own) {
        return new Execution(on(0).graph(), others, transaction, parameters, own).on(place);
    }

    /** The same run on another of the statement's graphs. */
    public Execution on(int wanted) {
        if (wanted == place) {
            return this;
        }
        if (siblings == null) {
            siblings = new Execution[1 + others.size()];
            siblings[0] = this;
            for (int i = 1; i < siblings.length; i++) {
                siblings[i] = new Execution(others.get(i - 1), others, transaction, parameters, meter);
                siblings[i].siblings = siblings;
                siblings[i].place = i;
            }
        }
        return siblings[wanted];
    }

    /** Above the ID of every vertex that a row can hold, of whichever graph. */
    public long vertexIdLimit() {
        long limit = on(0).graph().vertexIdLimit();
        for (GraphReader other : others) {
            limit = Math.max(limit, other.vertexIdLimit());
        }
        return limit;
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
