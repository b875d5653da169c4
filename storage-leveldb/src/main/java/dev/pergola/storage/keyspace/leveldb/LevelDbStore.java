package dev.pergola.storage.keyspace.leveldb;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.lsm.Cursor;
import dev.pergola.storage.keyspace.lsm.FileFormat;
import dev.pergola.storage.keyspace.lsm.GuardedEngine;
import dev.pergola.storage.keyspace.lsm.Manifest;
import dev.pergola.storage.keyspace.lsm.NativeStore;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.fusesource.leveldbjni.internal.NativeCache;
import org.fusesource.leveldbjni.internal.NativeDB;
import org.fusesource.leveldbjni.internal.NativeOptions;
import org.fusesource.leveldbjni.internal.NativeReadOptions;
import org.fusesource.leveldbjni.internal.NativeWriteBatch;
import org.fusesource.leveldbjni.internal.NativeWriteOptions;

/** An open LevelDB. */
final class LevelDbStore implements NativeStore {
    private static final NativeReadOptions CHECKSUMMED = new NativeReadOptions().verifyChecksums(true);
    private static final NativeWriteOptions SYNCED = new NativeWriteOptions().sync(true);
    private static final NativeCache BLOCKS = new NativeCache(GuardedEngine.BLOCK_CACHE_BYTES);
    private static final byte[] PAST_THE_KEYS = {-1, -1, -1, -1};

    /** LevelDB drops the request for a flush if it joins the group of a write that is waiting. */
    private static final int FLUSH_TRIES = 3;

    private final Path folder;
    private final NativeDB db;
    private final NativeBatches batches = new NativeBatches();

    LevelDbStore(Path folder) throws IOException {
        // Never createIfMissing: with CURRENT lost, LevelDB would start afresh and delete every table.
        NativeOptions options = new NativeOptions()
                .paranoidChecks(true)
                .writeBufferSize(GuardedEngine.WRITE_BUFFER_BYTES)
                .cache(BLOCKS);
        this.folder = folder;
        this.db = NativeDB.open(options, folder.toFile());
    }

    @Override
    public void write(KeyBatch batch) throws IOException {
        apply(batches.translate(batch));
    }

    private void apply(NativeWriteBatch translated) throws IOException {
        try {
            db.write(SYNCED, translated);
        } finally {
            translated.delete();
        }
    }

    @Override
    public Cursor newCursor() {
        return new NativeCursor(db.iterator(CHECKSUMMED));
    }

    /** LevelDB has no such call, but it flushes before it compacts any range. It reports no failure. */
    @Override
    public void flush() throws IOException {
        List<Long> before = FileFormat.logNumbers(folder);
        for (int tries = 0; tries < FLUSH_TRIES; tries++) {
            db.compactRange(PAST_THE_KEYS, PAST_THE_KEYS);
            if (Collections.disjoint(before, FileFormat.logNumbers(folder))) {
                return;
            }
        }
        // A write brings out the reason, if LevelDB has kept one.
        apply(new NativeWriteBatch());
        throw new IOException("LevelDB could not start a new log");
    }

    @Override
    public void compact() {
        db.compactRange(null, null);
    }

    @Override
    public void verifyTables() throws IOException {
        for (long number : Manifest.read(folder).tableSizes().keySet()) {
            Path file = FileFormat.table(folder, number);
            try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
                TableFile.verifyEveryBlock(file, in);
            } catch (FileNotFoundException e) {
                // Unless a compaction has just replaced it.
                if (Manifest.read(folder).tableSizes().containsKey(number)) {
                    throw Files.exists(file)
                            ? DiskErrors.failed("read", file, e)
                            : DiskErrors.corrupt(file, "is missing");
                }
            }
        }
    }

    @Override
    public void delete() {
        db.delete();
    }
}
