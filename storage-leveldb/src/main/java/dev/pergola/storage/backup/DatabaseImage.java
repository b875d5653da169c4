package dev.pergola.storage.backup;

import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.keyspace.KeyView;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** The views that one backup copies. It pins their files until it is closed. Serves one thread at a time. */
public final class DatabaseImage implements AutoCloseable {
    private final Path folder;
    private final Instant taken = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    private final KeyView system;
    private final Map<String, Snapshot> graphs = new LinkedHashMap<>();

    private DatabaseImage(DatabaseFolder database) {
        this.folder = database.path();
        this.system = database.system().view();
    }

    /**
     * Views the system keyspace and then each graph, so that the job journal never tells of work that a graph lacks.
     * Creating, dropping and publishing graphs wait meanwhile; commits do not.
     *
     * @param acquire gives a reference on the newest snapshot of the graph's current generation, which this image
     *     closes. It runs on this thread, and must not wait for one that changes the list of graphs.
     */
    public static DatabaseImage capture(DatabaseFolder database, Function<String, Snapshot> acquire) {
        return database.whileGraphsAreFixed(() -> {
            DatabaseImage image = new DatabaseImage(database);
            try {
                for (String graph : database.keyspaces()) {
                    image.graphs.put(graph, acquire.apply(graph));
                }
                return image;
            } catch (RuntimeException | Error e) {
                image.close();
                throw e;
            }
        });
    }

    /** Closing again does nothing. */
    @Override
    public void close() {
        system.close();
        graphs.values().forEach(Snapshot::close);
        graphs.clear();
    }

    Path folder() {
        return folder;
    }

    Instant taken() {
        return taken;
    }

    KeyView system() {
        return system;
    }

    Map<String, Snapshot> graphs() {
        return graphs;
    }
}
