package dev.pergola.storage.error;

import org.jspecify.annotations.Nullable;

/** A failure whose message says what was wrong, where, and what to do. The message does not repeat the code. */
public class CodedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;
    private final boolean retryable;

    public CodedException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public CodedException(ErrorCode code, String message, @Nullable Throwable cause) {
        this(code, message, cause, code.retryable());
    }

    /** For a failure that may not be retried although its code may, since the call had changed something before it. */
    public CodedException(ErrorCode code, String message, @Nullable Throwable cause, boolean retryable) {
        super(message, cause);
        this.code = code;
        this.retryable = retryable;
    }

    public ErrorCode code() {
        return code;
    }

    /** Whether the call changed nothing and may succeed if it is simply made again. */
    public boolean retryable() {
        return retryable;
    }
}
