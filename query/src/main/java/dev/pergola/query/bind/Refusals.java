package dev.pergola.query.bind;

import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;

/** The errors for a statement that is well formed but cannot be run. */
public final class Refusals {
    private Refusals() {}

    static CodedException meaningless(Position at, String problem) {
        return at.error(ErrorCode.SEMANTIC_ERROR, problem);
    }

    public static CodedException noGraphs() {
        return new CodedException(ErrorCode.GRAPH_NOT_FOUND, "No graph can be read here.");
    }
}
