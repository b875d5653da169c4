package dev.pergola.storage.keyspace.leveldb;

import dev.pergola.storage.keyspace.Keyspace;
import java.nio.file.Path;

/** A LevelDB keyspace on its own, outside any database. */
public final class LevelDbKeyspace {
    private LevelDbKeyspace() {}

    /** An empty keyspace in a folder that is missing or empty. */
    public static Keyspace create(Path folder) {
        LevelDbEngine.INSTANCE.create(folder);
        return open(folder);
    }

    public static Keyspace open(Path folder) {
        return LevelDbEngine.INSTANCE.open(folder);
    }
}
