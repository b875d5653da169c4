package dev.pergola.query.bind;

import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;

/** The errors for a statement that is well formed but cannot be run. */
public final class Refusals {
    private Refusals() {}

    public static CodedException unsupported(Position at, String what) {
        return meaningless(at, what + " is not supported yet.");
    }

    static CodedException meaningless(Position at, String problem) {
        return at.error(ErrorCode.SEMANTIC_ERROR, problem);
    }
}
