package dev.pergola;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;

/** Why a call failed. The message says what was wrong, where, and what to do; it does not repeat the code. */
public final class PergolaException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;
    private final boolean retryable;

    public PergolaException(ErrorCode code, String message) {
        this(code, message, code.retryable());
    }

    public PergolaException(ErrorCode code, String message, boolean retryable) {
        super(message);
        this.code = code;
        this.retryable = retryable;
    }

    public PergolaException(CodedException cause) {
        super(cause.getMessage(), cause);
        this.code = cause.code();
        this.retryable = cause.retryable();
    }

    /** The code that every interface reports for this failure, such as {@code syntax_error}. */
    public String code() {
        return code.text();
    }

    /** The same code, for a {@code switch}. */
    public ErrorCode errorCode() {
        return code;
    }

    /** Whether the call changed nothing and may succeed if it is simply made again. */
    public boolean retryable() {
        return retryable;
    }

    @Override
    public String getLocalizedMessage() {
        return code() + ": " + getMessage();
    }
}
