package dev.pergola.cli.shell;

import dev.pergola.QueryOptions;
import dev.pergola.Row;
import dev.pergola.Rows;
import dev.pergola.Session;
import dev.pergola.http.access.Endpoint;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A database, with the graph in use and the open transaction that last from one input to the next. */
public interface Connection extends AutoCloseable {
    static Connection toFolder(Path folder, QueryOptions options) {
        return new FolderConnection(folder, options);
    }

    static Connection toServer(Endpoint server, QueryOptions options) {
        return new ServerConnection(server, options);
    }

    /** Runs a text. An interrupt cancels it. Remarks for the user go to {@code notes}. */
    void run(String text, Map<String, ?> parameters, Consumer<Rows> eachResult, Consumer<String> notes);

    /** The row of {@code DESCRIBE GRAPH}, read outside any transaction. */
    Row describeGraph();

    @Nullable
    String graph();

    Session.State state();

    /** Rolls back an open transaction. */
    @Override
    void close();
}
