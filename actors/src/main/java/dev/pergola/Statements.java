package dev.pergola;

import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.apache.pekko.NotUsed;
import org.apache.pekko.stream.javadsl.Source;

/**
 * Runs statements.
 *
 * <p>A text may hold several, separated by {@code ;}. Outside a transaction they commit one by one. The first that
 * fails ends the call, and the result is that of the last one that returns rows. A statement that commits, by itself
 * or with the rest of its text's transaction, is durable before any of its rows is seen. Interrupting a thread that
 * waits in a call cancels the call. Every failure is a {@link PergolaException}.
 */
public interface Statements {
    default Result execute(String text) {
        return execute(text, Map.of());
    }

    default Result execute(String text, Map<String, ?> parameters) {
        return execute(text, parameters, QueryOptions.DEFAULT);
    }

    /** Runs the text to its end. The rows that it returns count against the memory budget. */
    Result execute(String text, Map<String, ?> parameters, QueryOptions options);

    default Rows query(String text) {
        return query(text, Map.of());
    }

    default Rows query(String text, Map<String, ?> parameters) {
        return query(text, parameters, QueryOptions.DEFAULT);
    }

    /** Runs the text until its first rows are ready. Whatever it commits is durable by then. Close the cursor. */
    Rows query(String text, Map<String, ?> parameters, QueryOptions options);

    /**
     * Gives each statement's result to the consumer, on this thread, before the next statement starts. One that returns
     * no rows has no columns. When the consumer returns, the rows that it left are dropped and the cursor is closed.
     */
    default void queryEach(String text, Map<String, ?> parameters, QueryOptions options, Consumer<Rows> eachStatement) {
        try (Steps steps = steps(text, parameters, options)) {
            while (steps.hasNext()) {
                try (Rows rows = steps.next()) {
                    eachStatement.accept(rows);
                }
            }
        }
    }

    /** {@link #queryEach} at the caller's pace. Nothing runs yet. Close it. */
    Steps steps(String text, Map<String, ?> parameters, QueryOptions options);

    default CompletionStage<Result> executeAsync(String text, Map<String, ?> parameters) {
        return executeAsync(text, parameters, QueryOptions.DEFAULT);
    }

    /**
     * {@link #execute} without blocking. Cancelling the stage's future cancels the query, though a commit that has
     * begun still takes effect.
     */
    CompletionStage<Result> executeAsync(String text, Map<String, ?> parameters, QueryOptions options);

    /** {@link #query} without blocking. */
    AsyncRows queryAsync(String text, Map<String, ?> parameters, QueryOptions options);

    default Source<ResultBatch, NotUsed> stream(String text, Map<String, ?> parameters) {
        return stream(text, parameters, QueryOptions.DEFAULT);
    }

    /** Runs the text each time that the source is materialized, as fast as its consumer asks. Cancelling cancels it. */
    default Source<ResultBatch, NotUsed> stream(String text, Map<String, ?> parameters, QueryOptions options) {
        return BatchSource.of(() -> queryAsync(text, parameters, options));
    }
}
