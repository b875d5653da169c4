package dev.pergola.actors;

import dev.pergola.query.QueryEngine;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.Proposal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A statement that commits on its own. If it loses to another commit it is run again, and its last try holds the turn
 * to write, so it cannot lose. One timeout covers all tries and all waiting.
 */
final class Write implements Work {
    private static final int TRIES_WITHOUT_TURN = 2;

    private final QueryEngine engine;
    private final Graphs graphs;
    private final Request request;
    private final Patience patience;
    private OpenGraph graph;
    private int losses;
    private volatile @Nullable Attempt attempt;
    private @Nullable Ticket turn;
    private @Nullable Ticket commit;

    Write(QueryEngine engine, Graphs graphs, OpenGraph graph, Request request) {
        this.engine = engine;
        this.graphs = graphs;
        this.graph = graph;
        this.request = request;
        this.patience = new Patience(request.budget());
    }

    @Override
    public Step advance(long nanos) {
        while (true) {
            try {
                return commit == null ? execute(nanos) : awaitCommit(commit);
            } catch (CodedException e) {
                if (e.code() != ErrorCode.VERSION_CONFLICT || turn != null) {
                    throw e;
                }
                endAttempt();
                if (++losses >= TRIES_WITHOUT_TURN) {
                    turn = graph.writer().takeTurn();
                }
            }
        }
    }

    private Step execute(long nanos) {
        if (turn != null) {
            Step waiting = patience.waitFor(turn);
            if (waiting != null) {
                return waiting;
            }
        }
        patience.check();
        Attempt current = attempt;
        if (current == null) {
            graph.writer().checkAcceptsWrites();
            current = new Attempt(engine, graph, request);
            attempt = current;
        }
        if (!current.advance(nanos)) {
            return Step.Unfinished.INSTANCE;
        }
        Proposal proposal = current.propose();
        if (proposal == null) {
            return current.unchanged();
        }
        patience.check();
        if (graph.isBlank()) {
            moveToFirstGraph();
            return execute(nanos);
        }
        commit = graph.writer().commit(proposal, turn);
        return awaitCommit(commit);
    }

    /** The first graph is made only for a statement that is known to work and to change something. */
    private void moveToFirstGraph() {
        endAttempt();
        OpenGraph blank = graph;
        graph = graphs.enterFirst();
        blank.leave();
    }

    private Step awaitCommit(Ticket ticket) {
        Step waiting = patience.waitFor(ticket);
        return waiting != null ? waiting : Objects.requireNonNull(attempt).committedAs(ticket.sequence());
    }

    @Override
    public OpenGraph graph() {
        return graph;
    }

    @Override
    public void cancel() {
        patience.cancel();
        Attempt current = attempt;
        if (current != null) {
            current.cancel();
        }
    }

    @Override
    public void close() {
        if (turn != null) {
            graph.writer().giveBack(turn);
        }
        endAttempt();
        graph.leave();
    }

    private void endAttempt() {
        Attempt current = attempt;
        attempt = null;
        commit = null;
        if (current != null) {
            current.close();
        }
    }
}
