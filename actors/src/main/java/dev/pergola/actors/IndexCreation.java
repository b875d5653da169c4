package dev.pergola.actors;

import dev.pergola.query.budget.Budget;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.IndexRequest;
import dev.pergola.storage.graph.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code CREATE INDEX}: asks the writer, and waits until the index is filled. */
final class IndexCreation implements Work {
    private final OpenGraph graph;
    private final Statement.CreateIndex statement;
    private final Patience patience;
    private @Nullable Ticket ticket;

    IndexCreation(OpenGraph graph, Statement.CreateIndex statement, Budget budget) {
        this.graph = graph;
        this.statement = statement;
        this.patience = new Patience(budget);
    }

    @Override
    public Step advance(long nanos) {
        if (ticket == null) {
            patience.check();
            ticket = graph.writer().createIndex(request());
        }
        try {
            Step waiting = patience.waitFor(ticket);
            return waiting != null ? waiting : doneAt(ticket.sequence());
        } catch (CodedException e) {
            if (e.code() != ErrorCode.ALREADY_EXISTS || !statement.ifNotExists()) {
                throw e;
            }
            try (Snapshot newest = graph.store().acquire()) {
                return doneAt(newest.sequence());
            }
        }
    }

    private IndexRequest request() {
        return new IndexRequest(
                statement.index().text(),
                statement.kind(),
                nameOf(statement.label()),
                statement.properties().stream().map(IndexCreation::nameOf).toList(),
                statement.unique());
    }

    private static IndexRequest.Name nameOf(Name name) {
        return new IndexRequest.Name(name.text(), name.quoted());
    }

    private static Output doneAt(long sequence) {
        return new Output(List.of(), List.of(), Outcome.at(sequence));
    }

    @Override
    public OpenGraph graph() {
        return graph;
    }

    @Override
    public void cancel() {
        patience.cancel();
    }

    @Override
    public void close() {
        graph.leave();
    }
}
