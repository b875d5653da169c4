package dev.pergola.query.syntax;

import java.util.List;

/** Turns query text into syntax trees. Safe on any thread. */
public final class QueryParser {
    /** The longest text, in bytes of UTF-8. */
    public static final int MAX_TEXT_BYTES = 1 << 20;

    public static final int MAX_NESTING = 200;

    private QueryParser() {}

    /**
     * The statements of a text, in order. There are none if it holds only comments and semicolons.
     *
     * @throws dev.pergola.storage.error.CodedException {@code syntax_error} or {@code limit_exceeded}
     */
    public static List<ParsedStatement> parse(String text) {
        throw new UnsupportedOperationException("the grammar follows in the next commit");
    }
}
