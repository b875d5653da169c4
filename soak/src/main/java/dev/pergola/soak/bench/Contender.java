package dev.pergola.soak.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** A database under test, used as its own documentation advises. It has a public constructor without arguments. */
public interface Contender {
    /** How long a load took, with the unique index on {@code Person.id}, and the bytes that it left. */
    record Loaded(Duration time, long bytes) {}

    /** Fills a folder that does not exist, and leaves it closed. */
    Loaded load(Path persons, Path knows, Path store) throws IOException;

    /** Returns once it has read a vertex, so that nothing that opening needs is left for later. */
    Session open(Path store) throws IOException;

    /** An open store. Serves one thread. */
    interface Session extends AutoCloseable {
        /** Gives each value of each row to the consumer. A write is durable on return, and gives its count of new edges. */
        void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values);

        @Override
        void close() throws IOException;
    }
}
