package dev.pergola.query.syntax;

/** A name as it was written, without its quotes. A quoted name is exact; an unquoted one ignores case. */
public record Name(String text, boolean quoted, Position at) {}
