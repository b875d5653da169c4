package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.Proposal;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The callers' side of a graph's {@link Writer}, which bounds what waits for it. Thread-safe. */
final class WriterLine {
    private final String graph;
    private final Consumer<Writer.Command> writer;
    private final Running<Ticket> waiting;
    private volatile boolean importing;

    WriterLine(String graph, int limit, Consumer<Writer.Command> writer) {
        this.graph = graph;
        this.writer = writer;
        this.waiting = new Running<>(
                limit,
                "The limit of " + limit + " waiting commits is reached on graph " + graph + ". Nothing was changed."
                        + " Try again, or raise maxWaitingCommits in the settings.");
    }

    static CodedException refusedDuringImport(String graph) {
        return new CodedException(
                ErrorCode.OVERLOADED,
                (graph.equals(GraphName.TABLES.text())
                                ? "The tables are being written anew, and take"
                                : "Graph " + graph + " is being imported, and takes")
                        + " no other writes meanwhile. Try again afterwards.");
    }

    void checkAcceptsWrites() {
        if (importing) {
            throw refusedDuringImport(graph);
        }
    }

    /** A commit made in a turn goes ahead of all others, and ends that turn. */
    Ticket commit(Proposal proposal, @Nullable Ticket turn) {
        Ticket ticket = turn == null ? admit() : admitBeyondLimit();
        writer.accept(new Writer.Commit(proposal, ticket, turn));
        return ticket;
    }

    Ticket inSteps(SteppedWrite.Starter starter) {
        Ticket ticket = admit();
        writer.accept(new Writer.InSteps(starter, ticket));
        return ticket;
    }

    /** Has the writer do something short between commits. It is for a job or an operation, so no limit refuses it. */
    Ticket chore(Runnable work) {
        Ticket ticket = admitBeyondLimit();
        SteppedWrite once = () -> {
            work.run();
            return true;
        };
        writer.accept(new Writer.InSteps(store -> once, ticket));
        return ticket;
    }

    /** From when it is granted until it is {@linkplain #giveBack given back}, nobody else changes the graph. */
    Ticket takeTurn() {
        Ticket turn = admit();
        writer.accept(new Writer.TakeTurn(turn));
        return turn;
    }

    /** Also for a turn that has not been granted, or has ended. */
    void giveBack(Ticket turn) {
        if (!turn.withdraw(Failures.cancelled())) {
            writer.accept(new Writer.GiveBack(turn));
        }
    }

    /** Refuses new writes, and asks for the turn that follows those already waiting. */
    Ticket beginImport() {
        Ticket turn = admitBeyondLimit();
        importing = true;
        writer.accept(new Writer.TakeTurn(turn));
        return turn;
    }

    void endImport(Ticket turn) {
        importing = false;
        giveBack(turn);
    }

    /** Refuses all further requests, and those that the writer has not begun. */
    void close(CodedException reason) {
        waiting.close(reason).forEach(ticket -> ticket.withdraw(reason));
    }

    /** The requests that have no answer yet. */
    int waitingCount() {
        return waiting.size();
    }

    private Ticket admit() {
        checkAcceptsWrites();
        Ticket ticket = new Ticket(waiting);
        waiting.add(ticket);
        return ticket;
    }

    private Ticket admitBeyondLimit() {
        Ticket ticket = new Ticket(waiting);
        waiting.addBeyondLimit(ticket);
        return ticket;
    }
}
