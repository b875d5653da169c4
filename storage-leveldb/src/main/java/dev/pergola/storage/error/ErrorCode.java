package dev.pergola.storage.error;

import java.util.Locale;

/** Why something failed. The lower-case name is the code that users see on every interface. */
public enum ErrorCode {
    SYNTAX_ERROR,
    TYPE_ERROR,
    /** A well-formed statement that means nothing, such as one that reads an undeclared variable. */
    SEMANTIC_ERROR,
    /** Overflow, or division by zero. */
    ARITHMETIC_ERROR,
    WEIGHT_MISSING,
    WEIGHT_NOT_NUMERIC,
    WEIGHT_NEGATIVE,
    WEIGHT_NOT_FINITE,
    /** The weights of a path add up to more than their type holds. */
    WEIGHT_OVERFLOW,
    /** A cycle that costs nothing lies on a cheapest path, so there is no end to such paths. */
    ENDLESS_PATHS,
    INVALID_ARGUMENT,
    /** A statement that has no place in, or outside, a transaction; or a transaction that has already failed. */
    INVALID_TRANSACTION_STATE,
    DATABASE_NOT_FOUND,
    GRAPH_NOT_FOUND,
    TABLE_NOT_FOUND,
    COLUMN_NOT_FOUND,
    INDEX_NOT_FOUND,
    VERTEX_NOT_FOUND,
    EDGE_NOT_FOUND,
    NOT_FOUND,
    ALREADY_EXISTS,
    UNIQUE_VIOLATION,
    NOT_NULL_VIOLATION,
    FOREIGN_KEY_VIOLATION,
    CHECK_VIOLATION,
    /** A view, a mapping or a constraint needs what the statement would change or drop. */
    DEPENDENT_OBJECTS,
    VERSION_CONFLICT,
    REQUEST_CONFLICT,
    /** A job's graph is no longer the version that it had begun to read. */
    SOURCE_CHANGED,
    VERTEX_HAS_EDGES,
    BUDGET_EXCEEDED,
    TIMEOUT,
    CANCELLED,
    OVERLOADED,
    LIMIT_EXCEEDED,
    IMPORT_ERROR,
    DATABASE_LOCKED,
    DATABASE_CLOSED,
    CORRUPT_STORE,
    UNSUPPORTED_FORMAT,
    DISK_FULL,
    IO_ERROR,
    COMMIT_OUTCOME_UNKNOWN,
    UNAUTHORIZED,
    FORBIDDEN,
    INTERNAL_ERROR;

    /** The code as users see it, such as {@code syntax_error}. */
    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether a statement that failed so may succeed if it is simply run again. */
    public boolean retryable() {
        return this == VERSION_CONFLICT || this == OVERLOADED;
    }
}
