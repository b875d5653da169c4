package dev.pergola;

import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.apache.pekko.NotUsed;
import org.apache.pekko.actor.ClassicActorSystemProvider;
import org.apache.pekko.stream.javadsl.Source;
import org.jspecify.annotations.Nullable;

/**
 * An open database. Thread-safe; it keeps no {@code USE} or transaction between calls.
 *
 * <p>A text may hold several statements, separated by {@code ;}. They commit one by one, the first that fails ends the
 * call, and the result is that of the last one that returns rows. A statement that writes is durable before any of its
 * rows is seen. Interrupting a thread that waits in a call cancels the call. Every failure is a {@link PergolaException}.
 */
public interface Pergola extends AutoCloseable {
    /** Opens the database in a folder, and creates it if it is missing. */
    static Pergola open(Path folder) {
        return open(folder, Settings.DEFAULT);
    }

    /** All opens of one folder in a process share one database, which the last of them to close releases. */
    static Pergola open(Path folder, Settings settings) {
        return new EmbeddedPergola(folder, settings);
    }

    /** Opens the database in the application's {@code ActorSystem}: see {@link Settings#withActorSystem}. */
    static Pergola open(Path folder, ClassicActorSystemProvider host) {
        return open(folder, Settings.DEFAULT.withActorSystem(host));
    }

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

    /** Runs the text until its first rows are ready. Whatever it writes is durable by then. Close the cursor. */
    Rows query(String text, Map<String, ?> parameters, QueryOptions options);

    /**
     * Gives each statement's result to the consumer, on this thread, before the next statement starts. One that returns
     * no rows has no columns. When the consumer returns, the rows that it left are dropped and the cursor is closed.
     */
    void queryEach(String text, Map<String, ?> parameters, QueryOptions options, Consumer<Rows> eachStatement);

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

    /** The names of the graphs, in order. */
    List<String> graphs();

    default ImportSummary importCsv(ImportRequest request) {
        return importCsv(null, request, ImportProgress.NONE);
    }

    /**
     * Loads files into a graph that is missing or empty. The graph appears whole or not at all, and writes to it are
     * refused meanwhile.
     *
     * @param graph null for the default graph
     */
    ImportSummary importCsv(@Nullable String graph, ImportRequest request, ImportProgress progress);

    /**
     * The last close of a folder lets commits that have begun finish, and ends running queries, imports and open cursors
     * with {@code database_closed}. Closing again does nothing.
     */
    @Override
    void close();
}
