package dev.pergola.http.client;

import dev.pergola.QueryOptions;
import dev.pergola.query.syntax.ParsedStatement;
import dev.pergola.query.syntax.QueryParser;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.error.CodedException;
import java.util.List;

/** A text of statements. The client parses one only to learn what a request that got no reply may have done. */
record StatementText(String text) {
    /** None if it does not parse, since then nothing of it runs. */
    List<Statement> statements() {
        try {
            return QueryParser.parse(text).stream()
                    .map(ParsedStatement::statement)
                    .toList();
        } catch (CodedException e) {
            return List.of();
        }
    }

    Request.Effect effect(QueryOptions options) {
        List<Statement> statements = statements();
        if (statements.stream().anyMatch(Statement::writes)) {
            return options.requestId() == null ? Request.Effect.COMMIT : Request.Effect.COMMIT_ONCE;
        }
        return leavesTransactionOpen(false) ? Request.Effect.PASSING : Request.Effect.NONE;
    }

    Request.Effect effectInTransaction() {
        List<Statement> statements = statements();
        boolean commits = statements.stream().anyMatch(Statement.Commit.class::isInstance)
                || (!leavesTransactionOpen(true) && statements.stream().anyMatch(Statement::writes));
        return commits ? Request.Effect.COMMIT : Request.Effect.PASSING;
    }

    boolean leavesTransactionOpen(boolean openBefore) {
        boolean open = openBefore;
        for (Statement statement : statements()) {
            open = statement instanceof Statement.StartTransaction
                    || (open && !(statement instanceof Statement.Commit || statement instanceof Statement.Rollback));
        }
        return open;
    }
}
