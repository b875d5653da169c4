package dev.pergola.actors;

import dev.pergola.query.QueryEngine;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.Proposal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Unit} that commits on its own. If it loses to another commit it is run again, and its last try holds the turn
 * to write, so it cannot lose. One timeout covers all tries and all waiting.
 */
final class Write implements Work {
    static final int TRIES_WITHOUT_TURN = 2;

    private final QueryEngine engine;
    private final Graphs graphs;
    private final Unit unit;
    private final Patience patience;
    private OpenGraph graph;
    private int losses;
    private int tasksDone;
    private volatile @Nullable Attempt attempt;
    private @Nullable Ticket turn;
    private @Nullable Ticket commit;

    Write(Database database, OpenGraph graph, Unit unit) {
        this.engine = database.engine();
        this.graphs = database.graphs();
        this.graph = graph;
        this.unit = unit;
        this.patience = new Patience(unit.budget());
    }

    @Override
    public Step advance(long nanos) {
        while (true) {
            try {
                return commit == null ? execute(nanos) : awaitCommit(commit);
            } catch (CodedException e) {
                // A conflict before the commit is a version that the caller expected, which no other try would find.
                if (e.code() != ErrorCode.VERSION_CONFLICT || commit == null || turn != null) {
                    throw e;
                }
                endAttempt();
                if (++losses >= TRIES_WITHOUT_TURN) {
                    turn = graph.writer().takeTurn();
                }
            }
        }
    }

    /** After it is closed: how many tasks its last try finished. */
    int tasksDone() {
        return tasksDone;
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
            if (unit.writes()) {
                graph.writer().checkAcceptsWrites();
            }
            current = new Attempt(engine, graph, unit);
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
        graph = blank.holdsTables() ? graphs.enterOrCreateFirst(GraphName.TABLES) : graphs.enterFirst();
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
            tasksDone = current.tasksDone();
            current.close();
        }
    }
}
