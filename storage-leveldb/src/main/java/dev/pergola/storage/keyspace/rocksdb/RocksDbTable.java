package dev.pergola.storage.keyspace.rocksdb;

import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.keyspace.lsm.LoadedTable;
import dev.pergola.storage.keyspace.lsm.Manifest;
import dev.pergola.storage.keyspace.lsm.Output;
import dev.pergola.storage.keyspace.lsm.TableSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.rocksdb.IngestExternalFileOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.SstFileWriter;

/** A table of a load, through RocksDB's own writer. */
final class RocksDbTable implements TableSink {
    /** Asking for the file's size is a native call, so it is made once for this many bytes of entries. */
    private static final int BYTES_BETWEEN_SIZES = 4 << 10;

    private final SstFileWriter writer = new SstFileWriter(RocksDbSettings.FILES, RocksDbSettings.EXISTING);
    private final Path file;
    private ByteBuffer keyBuffer = ByteBuffer.allocateDirect(256);
    private ByteBuffer valueBuffer = ByteBuffer.allocateDirect(256);
    private long size;
    private long bytesSinceSize;

    private RocksDbTable(Path file) {
        this.file = file;
    }

    static TableSink create(Path folder, long number) throws IOException {
        RocksDbTable table = new RocksDbTable(file(folder, number));
        try {
            table.writer.open(table.file.toString());
            return table;
        } catch (RocksDBException e) {
            table.close();
            throw RocksDbSettings.failure(e);
        }
    }

    /** RocksDB takes tables only into a store that is open, so that one is made apart, and then moved into the folder. */
    static void ingest(Path folder, List<LoadedTable> tables) throws IOException {
        Path apart = folder.resolve("ingesting");
        try (RocksDB db = RocksDB.open(RocksDbSettings.NEW, apart.toString());
                IngestExternalFileOptions options = new IngestExternalFileOptions()) {
            if (!tables.isEmpty()) {
                db.ingestExternalFile(
                        tables.stream()
                                .map(table -> file(folder, table.number()).toString())
                                .toList(),
                        options.setMoveFiles(true));
            }
        } catch (RocksDBException e) {
            throw RocksDbSettings.failure(e);
        }
        for (String name : DurableFiles.names(apart)) {
            if (!name.equals(Manifest.CURRENT)) {
                Files.move(apart.resolve(name), folder.resolve(name));
            }
        }
        DurableFiles.syncFolder(folder);
        DurableFiles.rename(apart.resolve(Manifest.CURRENT), folder.resolve(Manifest.CURRENT));
        Files.delete(apart);
    }

    @Override
    public void add(Output previous, int shared, byte[] key, int keyLength, byte[] value, int valueLength)
            throws IOException {
        keyBuffer = filled(keyBuffer, key, keyLength);
        valueBuffer = filled(valueBuffer, value, valueLength);
        try {
            writer.put(keyBuffer, valueBuffer);
            bytesSinceSize += keyLength + valueLength;
            if (bytesSinceSize >= BYTES_BETWEEN_SIZES) {
                bytesSinceSize = 0;
                size = writer.fileSize();
            }
        } catch (RocksDBException e) {
            throw RocksDbSettings.failure(e);
        }
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void finish(Output lastKey) throws IOException {
        try {
            writer.finish();
        } catch (RocksDBException e) {
            throw RocksDbSettings.failure(e);
        }
        size = Files.size(file);
    }

    /** RocksDB syncs a table as it finishes it. */
    @Override
    public void sync() {}

    @Override
    public void close() {
        writer.close();
    }

    private static ByteBuffer filled(ByteBuffer buffer, byte[] bytes, int length) {
        ByteBuffer roomy = length <= buffer.capacity()
                ? buffer.clear()
                : ByteBuffer.allocateDirect(Math.max(length, 2 * buffer.capacity()));
        return roomy.put(bytes, 0, length).flip();
    }

    private static Path file(Path folder, long number) {
        return folder.resolve(number + ".loaded");
    }
}
