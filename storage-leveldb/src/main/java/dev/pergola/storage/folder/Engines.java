package dev.pergola.storage.folder;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.Engine;
import dev.pergola.storage.keyspace.leveldb.LevelDbEngine;
import dev.pergola.storage.keyspace.rocksdb.RocksDbEngine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The engines, by the names that format markers and users give them. */
public final class Engines {
    /** The system property that names the engine for new databases. */
    public static final String PROPERTY = "pergola.engine";

    private static final List<Engine> ALL = List.of(LevelDbEngine.INSTANCE, RocksDbEngine.INSTANCE);

    private Engines() {}

    /** The one that the system property names; else LevelDB, or RocksDB where LevelDB cannot load. */
    public static Engine forNewDatabases() {
        String chosen = System.getProperty(PROPERTY);
        if (chosen != null) {
            return named(chosen);
        }
        return LevelDbEngine.INSTANCE.isAvailable() ? LevelDbEngine.INSTANCE : RocksDbEngine.INSTANCE;
    }

    /** {@code leveldb} or {@code rocksdb}; any other name is {@code invalid_argument}. */
    public static Engine named(String name) {
        Engine engine = find(name);
        if (engine == null) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT, "There is no engine named " + name + ". Use " + names() + ".");
        }
        return engine;
    }

    static @Nullable Engine find(String name) {
        for (Engine engine : ALL) {
            if (engine.name().equals(name)) {
                return engine;
            }
        }
        return null;
    }

    static String names() {
        return String.join(" or ", ALL.stream().map(Engine::name).toList());
    }
}
