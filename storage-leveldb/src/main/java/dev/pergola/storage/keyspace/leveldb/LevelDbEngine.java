package dev.pergola.storage.keyspace.leveldb;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.Engine;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.keyspace.SortedLoad;
import java.nio.file.Path;

/** LevelDB through JNI, which runs on x86 only. */
public final class LevelDbEngine implements Engine {
    public static final Engine INSTANCE = new LevelDbEngine();

    private LevelDbEngine() {}

    @Override
    public String name() {
        return "leveldb";
    }

    @Override
    public void requireUsable(Path folder) {
        // JNI hands the path over in modified UTF-8, which spells these characters as no file system does.
        if (folder.toAbsolutePath().toString().codePoints().anyMatch(Character::isSupplementaryCodePoint)) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    "LevelDB cannot use " + folder + ": its path holds an emoji or another character beyond U+FFFF."
                            + " Choose another folder.");
        }
        NativeLibrary.load();
    }

    @Override
    public SortedLoad load(Path folder) {
        return TableLoad.start(folder);
    }

    @Override
    public Keyspace open(Path folder) {
        return LevelDbKeyspace.open(folder);
    }
}
