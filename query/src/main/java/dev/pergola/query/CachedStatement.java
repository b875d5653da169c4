package dev.pergola.query;

import dev.pergola.query.syntax.ParsedStatement;
import dev.pergola.query.syntax.Statement;

/** One statement of a text, with the plans that have been made for it. Thread-safe. */
public final class CachedStatement {
    private final ParsedStatement parsed;
    private final boolean writes;

    CachedStatement(ParsedStatement parsed) {
        this.parsed = parsed;
        this.writes = parsed.statement() instanceof Statement.Run run
                && run.query().stages().stream()
                        .flatMap(stage -> stage.first().clauses().stream())
                        .anyMatch(clause -> clause instanceof dev.pergola.query.syntax.Clause.Insert);
    }

    public Statement syntax() {
        return parsed.statement();
    }

    /** The statement's own part of the text. */
    public String text() {
        return parsed.text();
    }

    /** Whether it is a query that changes elements, and so runs in a transaction. {@code EXPLAIN} does not. */
    public boolean writes() {
        return writes;
    }
}
