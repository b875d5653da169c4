package dev.pergola.jdbc;

import dev.pergola.PergolaException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientException;

/** Gives each failure its SQL state, and the exception class that JDBC has for that state. */
final class SqlErrors {
    static final String NO_ROWS = "02000";
    static final String UNEXPECTED_ROWS = "07003";
    static final String NO_SUCH_POSITION = "07009";
    static final String CANNOT_CONNECT = "08001";
    static final String CONNECTION_CLOSED = "08003";
    static final String OUT_OF_RANGE = "22003";
    static final String CANNOT_CONVERT = "22018";
    static final String BAD_ARGUMENT = "22023";
    static final String NO_CURRENT_ROW = "24000";
    static final String BAD_TRANSACTION_STATE = "25000";
    static final String NO_SUCH_COLUMN = "42703";
    static final String OBJECT_CLOSED = "55000";

    private static final String TIMED_OUT = "HYT00";
    private static final String OVERLOADED = "53000";

    private SqlErrors() {}

    /** The message starts with Pergola's own code, and the failure is the cause. */
    static SQLException of(PergolaException failure) {
        SQLException error = of(stateOf(failure), failure.code() + ": " + failure.getMessage());
        error.initCause(failure);
        return error;
    }

    static SQLException of(String state, String message) {
        return switch (state.substring(0, 2)) {
            case "08" -> new SQLNonTransientConnectionException(message, state);
            case "22" -> new SQLDataException(message, state);
            case "23" -> new SQLIntegrityConstraintViolationException(message, state);
            case "28" -> new SQLInvalidAuthorizationSpecException(message, state);
            case "40" -> new SQLTransactionRollbackException(message, state);
            case "42" -> new SQLSyntaxErrorException(message, state);
            default ->
                switch (state) {
                    case TIMED_OUT -> new SQLTimeoutException(message, state);
                    case OVERLOADED -> new SQLTransientException(message, state);
                    default -> new SQLNonTransientException(message, state);
                };
        };
    }

    static SQLFeatureNotSupportedException unsupported(String feature) {
        return new SQLFeatureNotSupportedException("Pergola does not support " + feature + ".", "0A000");
    }

    static long notNegative(long value, String what) throws SQLException {
        if (value < 0) {
            throw of(BAD_ARGUMENT, "The " + what + " is " + value + ". Give 0 or more.");
        }
        return value;
    }

    /** Turns a position from 1 into one from 0. */
    static int fromZero(int position, int count, String what) throws SQLException {
        if (position < 1 || position > count) {
            throw of(
                    NO_SUCH_POSITION, "There is no " + what + " " + position + ". They count from 1 to " + count + ".");
        }
        return position - 1;
    }

    private static String stateOf(PergolaException failure) {
        return switch (failure.errorCode()) {
            case SYNTAX_ERROR -> "42601";
            case SEMANTIC_ERROR -> "42000";
            case GRAPH_NOT_FOUND, INDEX_NOT_FOUND, NOT_FOUND -> "42704";
            case TABLE_NOT_FOUND -> "42P01";
            case COLUMN_NOT_FOUND -> NO_SUCH_COLUMN;
            case DEPENDENT_OBJECTS -> "2BP01";
            case NOT_NULL_VIOLATION -> "23502";
            case CHECK_VIOLATION -> "23514";
            case ALREADY_EXISTS -> "42710";
            case FORBIDDEN -> "42501";
            case UNAUTHORIZED -> "28000";
            case TYPE_ERROR -> CANNOT_CONVERT;
            case ARITHMETIC_ERROR, WEIGHT_OVERFLOW -> OUT_OF_RANGE;
            case INVALID_ARGUMENT -> BAD_ARGUMENT;
            case WEIGHT_MISSING, WEIGHT_NOT_NUMERIC, WEIGHT_NEGATIVE, WEIGHT_NOT_FINITE, ENDLESS_PATHS -> "22000";
            case UNIQUE_VIOLATION -> "23505";
            case FOREIGN_KEY_VIOLATION, VERTEX_HAS_EDGES, VERTEX_NOT_FOUND, EDGE_NOT_FOUND -> "23503";
            case INVALID_TRANSACTION_STATE -> BAD_TRANSACTION_STATE;
            case VERSION_CONFLICT -> "40001";
            case COMMIT_OUTCOME_UNKNOWN -> "08007";
            case DATABASE_NOT_FOUND, DATABASE_LOCKED, UNSUPPORTED_FORMAT -> CANNOT_CONNECT;
            case DATABASE_CLOSED -> CONNECTION_CLOSED;
            case BUDGET_EXCEEDED, LIMIT_EXCEEDED -> "54000";
            case TIMEOUT -> TIMED_OUT;
            case CANCELLED -> "57014";
            case OVERLOADED -> OVERLOADED;
            case DISK_FULL -> "53100";
            case IO_ERROR -> "58030";
            case CORRUPT_STORE -> "XX001";
            default -> "HY000";
        };
    }
}
