package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.concurrent.CompletionException;

/** The errors that several places report, and the coded form of whatever else is thrown. */
public final class Failures {
    private Failures() {}

    public static CodedException cancelled() {
        return new CodedException(ErrorCode.CANCELLED, "The query was cancelled.");
    }

    public static CodedException closed() {
        return new CodedException(ErrorCode.DATABASE_CLOSED, "The database is closed. Open it again.");
    }

    public static CodedException forbidden(String what) {
        return new CodedException(
                ErrorCode.FORBIDDEN,
                what
                        + " is not allowed with read-only access. Nothing was run. Use a token with a higher role, or open the database for writing.");
    }

    public static CodedException noStatementLeft() {
        return new CodedException(ErrorCode.INVALID_ARGUMENT, "The text has no statement left to run.");
    }

    public static CodedException askedTooSoon() {
        return new CodedException(
                ErrorCode.INVALID_ARGUMENT,
                "Ask for a batch only when the one before it has come, and was not the last.");
    }

    public static CodedException onNoRow() {
        return new CodedException(
                ErrorCode.INVALID_ARGUMENT, "The cursor is on no row. Read it only after next() has returned true.");
    }

    public static CodedException noSummaryYet() {
        return new CodedException(
                ErrorCode.INVALID_ARGUMENT, "The summary is known only after next() has returned false.");
    }

    public static CodedException lost() {
        return new CodedException(
                ErrorCode.VERSION_CONFLICT,
                "Another commit changed what this transaction read, so nothing of it was written. Run it again.");
    }

    public static CodedException nothingToRetry() {
        return badTransaction("Only a transaction whose commit has lost can be retried, and only once.");
    }

    public static CodedException requestIdAsDefault() {
        return new CodedException(
                ErrorCode.INVALID_ARGUMENT, "A request ID names one call. Pass it to apply or execute.");
    }

    public static CodedException sessionClosed() {
        return new CodedException(ErrorCode.INVALID_ARGUMENT, "The session is closed. Open another.");
    }

    public static CodedException transactionOver() {
        return badTransaction("The transaction has been committed or rolled back. Start another.");
    }

    public static CodedException transactionFailed() {
        return badTransaction(
                "The transaction was rolled back, because a call in it failed. Start it again; a session that has not ended it needs ROLLBACK first.");
    }

    static CodedException badTransaction(String problem) {
        return new CodedException(ErrorCode.INVALID_TRANSACTION_STATE, problem);
    }

    static CodedException readOnly() {
        return badTransaction("A transaction that is READ ONLY cannot write. Start it without those words.");
    }

    static CodedException secondGraph(String noun, GraphName name) {
        String other = name.equals(GraphName.TABLES) ? "the tables" : name.text();
        return badTransaction("A " + noun + " covers one graph, or else the tables, and this one began on another than "
                + other + ". Use one for each.");
    }

    static CodedException requestIdInTransaction() {
        return badTransaction("A call with a request ID is a transaction of its own, and cannot be part of another"
                + " or of a read session. Send the whole transaction as one text or batch.");
    }

    public static CodedException interrupted() {
        return new CodedException(ErrorCode.CANCELLED, "The call was cancelled, because its thread was interrupted.");
    }

    /** Takes any throwable: an error that escaped an actor would end the application's ActorSystem, or its JVM. */
    public static CodedException coded(Throwable thrown) {
        if (thrown instanceof CodedException coded) {
            return coded;
        } else if (thrown instanceof CompletionException && thrown.getCause() != null) {
            return coded(thrown.getCause());
        } else if (thrown instanceof StackOverflowError) {
            return new CodedException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement is too deep for its thread's stack. Simplify it, or give Java a larger stack (-Xss).");
        } else if (thrown instanceof OutOfMemoryError) {
            return new CodedException(
                    ErrorCode.BUDGET_EXCEEDED,
                    "Java ran out of memory. Narrow the statement, or give Java a larger heap (-Xmx).",
                    thrown);
        }
        return new CodedException(ErrorCode.INTERNAL_ERROR, "This is a bug in Pergola: " + thrown, thrown);
    }
}
