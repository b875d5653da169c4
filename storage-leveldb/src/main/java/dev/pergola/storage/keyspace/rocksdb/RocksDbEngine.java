package dev.pergola.storage.keyspace.rocksdb;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.keyspace.Engine;
import dev.pergola.storage.keyspace.lsm.BundledLibrary;
import dev.pergola.storage.keyspace.lsm.FileFormat;
import dev.pergola.storage.keyspace.lsm.GuardedEngine;
import dev.pergola.storage.keyspace.lsm.LoadedTable;
import dev.pergola.storage.keyspace.lsm.NativeStore;
import dev.pergola.storage.keyspace.lsm.TableSink;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.rocksdb.RocksDB;
import org.rocksdb.util.Environment;

/** RocksDB through JNI. Naming this engine loads none of RocksDB's classes; using it does. */
public final class RocksDbEngine extends GuardedEngine {
    public static final Engine INSTANCE = new RocksDbEngine();

    /** The oldest whose footer has a checksum. */
    static final int TABLE_VERSION = 6;

    private static final int FOOTER_BYTES = 53;
    private static final int CRC32C = 1;
    private static final long MAGIC = 0x88e241b785f4cff7L;

    private RocksDbEngine() {}

    @Override
    public String name() {
        return "rocksdb";
    }

    @Override
    protected void loadLibrary() {
        // The binding bundles its library under one name, and looks for it in a given folder under another.
        BundledLibrary library = new BundledLibrary(
                "rocksdb-11.8.1",
                Environment.getJniLibraryFileName("rocksdb"),
                Environment.getJniLibraryFileName("rocksdbjni"));
        RocksDB.loadLibrary(List.of(library.unpackedFolder()));
    }

    @Override
    protected NativeStore openStore(Path folder) throws IOException {
        return RocksDbStore.open(folder);
    }

    /** RocksDB checks every block and the footer, but first trusts the fields that say how. */
    @Override
    protected void verifyTable(Path file, RandomAccessFile content) throws IOException {
        byte[] bytes = new byte[FOOTER_BYTES];
        content.seek(content.length() - FOOTER_BYTES);
        content.readFully(bytes);
        ByteBuffer footer = FileFormat.littleEndian(bytes);
        if (footer.get(0) != CRC32C
                || footer.getInt(FOOTER_BYTES - Long.BYTES - Integer.BYTES) != TABLE_VERSION
                || footer.getLong(FOOTER_BYTES - Long.BYTES) != MAGIC) {
            throw DiskErrors.corrupt(file, "has a damaged footer");
        }
    }

    @Override
    protected TableSink newTable(Path folder, long number) throws IOException {
        return RocksDbTable.create(folder, number);
    }

    @Override
    protected void publish(Path folder, List<LoadedTable> tables) throws IOException {
        RocksDbTable.ingest(folder, tables);
    }
}
