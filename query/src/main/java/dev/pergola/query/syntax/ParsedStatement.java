package dev.pergola.query.syntax;

/** A statement, its own part of the text, and a number of levels that it is not nested past. */
public record ParsedStatement(Statement statement, String text, int nesting) {
    /** For a shallow tree that was built, not parsed. */
    public ParsedStatement(Statement statement, String text) {
        this(statement, text, 0);
    }
}
