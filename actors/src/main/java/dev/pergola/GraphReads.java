package dev.pergola;

import dev.pergola.read.Read;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.Vertex;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.NotUsed;
import org.apache.pekko.stream.javadsl.Source;

/** The typed reads of one graph, and statements that use it. Each {@link Read} has a blocking, a future and a stream form. */
public interface GraphReads extends Statements, Routes {
    default Optional<Vertex> vertex(long id) {
        return first(Read.vertex(id));
    }

    default Optional<Edge> edge(long id) {
        return first(Read.edge(id));
    }

    /** The first result. No work is done for others. */
    default <T> Optional<T> first(Read<T> read) {
        List<T> results = list(read.onlyFirst());
        return results.isEmpty() ? Optional.empty() : Optional.of(results.get(0));
    }

    /** The number of results, which are not read if they can be counted. */
    default long count(Read<?> read) {
        return list(read.counted()).get(0);
    }

    default <T> List<T> list(Read<T> read) {
        return list(read, QueryOptions.DEFAULT);
    }

    /** All results. They count against the memory budget. */
    <T> List<T> list(Read<T> read, QueryOptions options);

    default <T> CompletionStage<List<T>> listAsync(Read<T> read) {
        return listAsync(read, QueryOptions.DEFAULT);
    }

    /** {@link #list} without blocking. Cancelling the stage's future cancels the read. */
    <T> CompletionStage<List<T>> listAsync(Read<T> read, QueryOptions options);

    default <T> Cursor<T> cursor(Read<T> read) {
        return cursor(read, QueryOptions.DEFAULT);
    }

    /** The results as they are asked for, all from one snapshot. Close the cursor. */
    <T> Cursor<T> cursor(Read<T> read, QueryOptions options);

    default <T> Source<T, NotUsed> stream(Read<T> read) {
        return stream(read, QueryOptions.DEFAULT);
    }

    /** Reads each time that the source is materialized, as fast as its consumer asks. Cancelling cancels the read. */
    default <T> Source<T, NotUsed> stream(Read<T> read, QueryOptions options) {
        return BatchSource.of(() -> queryAsync(read, options))
                .mapConcat(ResultBatch::rows)
                .map(row -> read.resultOf(row::get));
    }

    /** {@link #cursor} without blocking. {@link Read#resultOf} turns each row into its result. */
    AsyncRows queryAsync(Read<?> read, QueryOptions options);
}
