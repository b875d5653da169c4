package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.CommitOutcome;
import dev.pergola.storage.graph.GraphStore;
import dev.pergola.storage.graph.Proposal;
import dev.pergola.storage.graph.Snapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Decides what a writer does next. Commits and turns are served in order of arrival, with neighbouring commits in one
 * synced group. One long change at a time, such as an index, gets a step after each group. During a turn, only its holder is served.
 */
final class WriteQueue {
    private record Stepping(SteppedWrite write, Ticket ticket) {}

    private final GraphStore store;
    private final WriterLine line;
    private final Deque<Writer.Request> commitsAndTurns = new ArrayDeque<>();
    private final Deque<Writer.InSteps> longChanges = new ArrayDeque<>();
    private @Nullable Ticket turn;
    private @Nullable Stepping stepping;

    /** Whether dropped tables may have left something. Any commit may have dropped one. */
    private boolean sweeping;

    WriteQueue(GraphStore store, WriterLine line) {
        this.store = store;
        this.line = line;
    }

    void add(Writer.Request request) {
        if (turn != null) {
            // A withdrawn request no longer counts towards the bound, and a turn may last long.
            commitsAndTurns.removeIf(waiting -> waiting.ticket().answer().isDone());
        }
        if (request instanceof Writer.Commit commit && turn != null && turn.equals(commit.turn())) {
            commitsAndTurns.addFirst(commit);
            turn = null;
        } else if (request instanceof Writer.InSteps change) {
            longChanges.removeIf(waiting -> waiting.ticket().answer().isDone());
            longChanges.add(change);
        } else {
            commitsAndTurns.add(request);
        }
    }

    void endTurn(Ticket ended) {
        if (ended.equals(turn)) {
            turn = null;
        }
    }

    boolean hasWork() {
        return turn == null && (!commitsAndTurns.isEmpty() || stepping != null || !longChanges.isEmpty() || sweeping);
    }

    /** Commits one group, takes one step of a long change, and grants the next turn if it is due. */
    void runRound() {
        if (!hasWork()) {
            return;
        }
        commitGroup();
        if (stepping == null) {
            startLongChange();
        }
        if (stepping != null) {
            takeStep(stepping);
        }
        sweep();
        if (commitsAndTurns.peek() instanceof Writer.TakeTurn next) {
            commitsAndTurns.remove();
            if (next.ticket().claim()) {
                turn = next.ticket();
                turn.grant(newestSequence());
            }
        }
    }

    /** Answers the one request that may have begun and not ended. */
    void stop() {
        if (stepping != null) {
            stepping.ticket().fail(Failures.closed());
        }
    }

    private void commitGroup() {
        List<Proposal> group = new ArrayList<>();
        List<Ticket> tickets = new ArrayList<>();
        try {
            while (commitsAndTurns.peek() instanceof Writer.Commit commit) {
                commitsAndTurns.remove();
                if (commit.ticket().claim()) {
                    tickets.add(commit.ticket());
                    group.add(commit.proposal());
                }
            }
            List<CommitOutcome> outcomes = group.isEmpty() ? List.of() : store.commit(group);
            for (int i = 0; i < tickets.size(); i++) {
                if (outcomes.get(i) instanceof CommitOutcome.Committed committed) {
                    tickets.get(i).grant(committed.sequence());
                } else {
                    tickets.get(i).fail(((CommitOutcome.Rejected) outcomes.get(i)).error());
                }
            }
        } catch (RuntimeException | Error thrown) {
            CodedException error = explain(thrown);
            tickets.forEach(ticket -> ticket.fail(error));
        }
    }

    /** A sweep that fails, as on a full disk, goes on after the next commit. */
    private void sweep() {
        try {
            sweeping = store.sweep();
        } catch (RuntimeException | Error thrown) {
            sweeping = false;
            LoggerFactory.getLogger(WriteQueue.class).warn("Could not remove a dropped table's rows.", explain(thrown));
        }
    }

    private void startLongChange() {
        Writer.InSteps next = longChanges.poll();
        if (next != null && next.ticket().claim()) {
            try {
                stepping = new Stepping(next.starter().start(store), next.ticket());
            } catch (RuntimeException | Error thrown) {
                next.ticket().fail(explain(thrown));
            }
        }
    }

    private void takeStep(Stepping current) {
        try {
            CodedException regret = current.ticket().regret();
            if (regret != null) {
                current.write().abandon(regret);
            }
            if (current.write().step()) {
                stepping = null;
                current.ticket().grant(newestSequence());
            }
        } catch (RuntimeException | Error thrown) {
            stepping = null;
            current.ticket().fail(explain(thrown));
        }
    }

    /** After a failure that the store did not foresee, its memory may disagree with the disk, so writing stops. */
    private CodedException explain(Throwable thrown) {
        if (thrown instanceof CodedException coded) {
            return coded;
        }
        String advice = " (" + thrown + "). Close the database and open it again.";
        line.close(new CodedException(ErrorCode.INTERNAL_ERROR, "The graph's writer has stopped" + advice, thrown));
        return new CodedException(
                ErrorCode.COMMIT_OUTCOME_UNKNOWN, "The change may or may not have been stored" + advice, thrown);
    }

    private long newestSequence() {
        try (Snapshot newest = store.acquire()) {
            return newest.sequence();
        }
    }
}
