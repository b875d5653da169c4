package dev.pergola.query.search;

/** How the text of a search is read. */
public enum TextMode {
    /** As words, of which a vertex must have one. */
    ANY,
    /** As words, all of which it must have. */
    ALL,
    /** With operators, phrases and prefixes. */
    SYNTAX
}
