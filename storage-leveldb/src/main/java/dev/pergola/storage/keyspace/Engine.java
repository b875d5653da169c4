package dev.pergola.storage.keyspace;

import java.nio.file.Path;

/** A way of keeping a keyspace in a folder. */
public interface Engine {
    /** The name that a database's format marker records. */
    String name();

    /** Whether this machine can run the engine. Loads it if so. */
    boolean isAvailable();

    /** Fails, without touching the folder, if the engine cannot run on this machine or at that path. */
    void requireUsable(Path folder);

    /** Makes a folder that is missing or empty an empty keyspace, without opening it. */
    default void create(Path folder) {
        try (SortedLoad nothing = load(folder)) {
            nothing.finish();
        }
    }

    /** Starts to fill a folder that is missing or empty. */
    SortedLoad load(Path folder);

    /** Checks the folder's files and recovers from a crash. Never creates a keyspace. */
    Keyspace open(Path folder);
}
