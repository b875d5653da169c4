package dev.pergola.soak.bench;

import dev.pergola.soak.data.Dataset;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** An engine under test, used as its own documentation advises. It has a public constructor without arguments. */
public interface Contender {
    /** How long a load took, with a unique index on each file's IDs, and the bytes that it left. */
    record Loaded(Duration time, long bytes) {}

    /** Fills a store's folder, which does not exist, from the dataset's files, and leaves it closed. */
    Loaded load(Dataset dataset, Path files, Path store) throws IOException;

    /** Returns once it has read a vertex, so that nothing that opening needs is left for later. */
    Session open(Dataset dataset, Path store) throws IOException;

    /** An open store. */
    interface Session extends AutoCloseable {
        /** Gives each value of each row to the consumer; a peer gives a vertex as a map of its properties. A write is durable on return, and gives its count of new edges. */
        void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values);

        /** Runs the statement, and returns the nanoseconds that the engine's caller waited. */
        default long time(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
            long start = System.nanoTime();
            run(statement, parameters, values);
            return System.nanoTime() - start;
        }

        /** The same store through its JDBC driver, if that is not how it is called anyway. */
        default Session throughJdbc() {
            return this;
        }

        /** Whether each call is a new process, so that one call makes a round. */
        default boolean startsAfresh() {
            return false;
        }

        /** Whether it has a compiler to warm up, and not only caches. */
        default boolean runsOnTheJvm() {
            return true;
        }

        @Override
        void close() throws IOException;
    }
}
