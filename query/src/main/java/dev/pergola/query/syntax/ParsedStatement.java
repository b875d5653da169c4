package dev.pergola.query.syntax;

/** One statement of a text, and the part of the text that it was read from, without the semicolon. */
public record ParsedStatement(Statement statement, String text) {}
