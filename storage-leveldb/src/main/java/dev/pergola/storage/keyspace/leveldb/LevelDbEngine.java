package dev.pergola.storage.keyspace.leveldb;

import dev.pergola.storage.keyspace.Engine;
import dev.pergola.storage.keyspace.lsm.BundledLibrary;
import dev.pergola.storage.keyspace.lsm.FileFormat;
import dev.pergola.storage.keyspace.lsm.GuardedEngine;
import dev.pergola.storage.keyspace.lsm.LoadedTable;
import dev.pergola.storage.keyspace.lsm.NativeStore;
import dev.pergola.storage.keyspace.lsm.TableSink;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.fusesource.leveldbjni.internal.NativeDB;

/** LevelDB through JNI, which runs on x86 only. */
public final class LevelDbEngine extends GuardedEngine {
    public static final Engine INSTANCE = new LevelDbEngine();

    private static final Set<String> X86 = Set.of("amd64", "x86_64", "x86", "i386", "i686");
    private static final String BINDING_PROPERTY = "library.leveldbjni.path";

    private LevelDbEngine() {}

    @Override
    public String name() {
        return "leveldb";
    }

    @Override
    protected void loadLibrary() {
        if (!X86.contains(System.getProperty("os.arch"))) {
            throw new UnsatisfiedLinkError("LevelDB needs an x86 processor");
        }
        String resource = NativeDB.LIBRARY.getPlatformSpecifcResourcePath();
        if (resource.contains("/osx")) {
            resource = NativeDB.LIBRARY.getOperatingSystemSpecifcResourcePath();
        }
        BundledLibrary library = new BundledLibrary("leveldb-1.8", resource, NativeDB.LIBRARY.getLibraryFileName());
        String before = System.setProperty(BINDING_PROPERTY, library.unpackedFolder());
        try {
            NativeDB.LIBRARY.load();
        } finally {
            if (before == null) {
                System.clearProperty(BINDING_PROPERTY);
            } else {
                System.setProperty(BINDING_PROPERTY, before);
            }
        }
    }

    @Override
    protected NativeStore openStore(Path folder) throws IOException {
        return new LevelDbStore(folder);
    }

    @Override
    protected void verifyTable(Path file, RandomAccessFile content) throws IOException {
        TableFile.verify(file, content);
    }

    @Override
    protected TableSink newTable(Path folder, long number) throws IOException {
        return new TableWriter(FileFormat.table(folder, number));
    }

    @Override
    protected void publish(Path folder, List<LoadedTable> tables) throws IOException {
        LoadManifest.publish(folder, tables);
    }
}
