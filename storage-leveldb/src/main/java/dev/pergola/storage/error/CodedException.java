package dev.pergola.storage.error;

import org.jspecify.annotations.Nullable;

/** A failure whose message says what was wrong, where, and what to do. The message does not repeat the code. */
public final class CodedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;

    public CodedException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public CodedException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }
}
