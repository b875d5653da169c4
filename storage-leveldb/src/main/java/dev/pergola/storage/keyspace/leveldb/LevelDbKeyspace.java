package dev.pergola.storage.keyspace.leveldb;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.disk.FolderLock;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.fusesource.leveldbjni.internal.NativeCache;
import org.fusesource.leveldbjni.internal.NativeDB;
import org.fusesource.leveldbjni.internal.NativeOptions;
import org.fusesource.leveldbjni.internal.NativeReadOptions;
import org.fusesource.leveldbjni.internal.NativeWriteBatch;
import org.fusesource.leveldbjni.internal.NativeWriteOptions;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A keyspace in one LevelDB folder, which it holds until it is closed. Writes from several threads take turns. */
public final class LevelDbKeyspace implements Keyspace {
    /** Opening replays up to this much of the log. */
    static final int WRITE_BUFFER_BYTES = 4 << 20;

    private static final NativeReadOptions CHECKSUMMED = new NativeReadOptions().verifyChecksums(true);
    private static final NativeWriteOptions SYNCED = new NativeWriteOptions().sync(true);

    /** Decompressed blocks, outside the heap: one bound for all keyspaces, for the life of the process. */
    private static final class SharedBlocks {
        static final NativeCache CACHE = new NativeCache(32 << 20);
    }

    private final FolderLock lock;
    private final NativeDB db;
    private final Set<IteratorView> openViews = ConcurrentHashMap.newKeySet();

    /** Guards the fields below. Views are taken under this object's own monitor, so they never wait for a sync. */
    private final Object writeTurn = new Object();

    private final NativeBatches batches = new NativeBatches();
    private final long recordedSequence;
    private long sequence;
    private long storeBytes;
    private @Nullable IOException writeFailure;

    /** Set under both monitors. */
    private boolean closed;

    private LevelDbKeyspace(FolderLock lock, NativeDB db, Recovery found) {
        this.lock = lock;
        this.db = db;
        this.recordedSequence = found.recordedSequence();
        this.sequence = found.sequence();
        this.storeBytes = found.storeBytes();
    }

    /** An empty keyspace in a folder that is missing or empty. */
    public static LevelDbKeyspace create(Path folder) {
        LevelDbEngine.INSTANCE.create(folder);
        return open(folder);
    }

    /** Checks the files, drops a write that a crash cut short, and opens. Damage is refused with nothing touched. */
    public static LevelDbKeyspace open(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw DiskErrors.corrupt(folder, "is missing");
        }
        try {
            LevelDbEngine.INSTANCE.requireUsable(folder.toRealPath());
            FolderLock lock = FolderLock.acquire(folder);
            try {
                return open(lock);
            } catch (IOException | RuntimeException | Error e) {
                lock.close();
                throw e;
            }
        } catch (IOException e) {
            throw failure("open", folder, e);
        }
    }

    private static LevelDbKeyspace open(FolderLock lock) throws IOException {
        Path folder = lock.folder();
        Recovery found = Recovery.inspect(folder);
        FreeSpace.requireToOpen(folder, found.storeBytes(), found.logBytes());
        found.dropTornTails();
        // Never createIfMissing: with CURRENT lost, LevelDB would start afresh and delete every table.
        NativeOptions options = new NativeOptions()
                .paranoidChecks(true)
                .writeBufferSize(WRITE_BUFFER_BYTES)
                .cache(SharedBlocks.CACHE);
        NativeDB db = NativeDB.open(options, folder.toFile());
        try {
            // LevelDB has renamed a new CURRENT into place, and does not sync the folder.
            DurableFiles.syncFolder(folder);
        } catch (IOException e) {
            db.delete();
            throw e;
        }
        return new LevelDbKeyspace(lock, db, found);
    }

    @Override
    public void write(KeyBatch batch) {
        synchronized (writeTurn) {
            requireOpen();
            if (writeFailure != null) {
                throw outcomeUnknown("An earlier write", writeFailure);
            }
            if (batch.size() == 0) {
                return;
            }
            long bytes = batch.bytes() + (long) FreeSpace.ENTRY_OVERHEAD_BYTES * batch.size();
            FreeSpace.requireToWrite(lock.folder(), storeBytes, bytes);
            NativeWriteBatch translated = batches.translate(batch);
            try {
                db.write(SYNCED, translated);
            } catch (NativeDB.DBException e) {
                writeFailure = e;
                throw outcomeUnknown("This write", e);
            } finally {
                translated.delete();
            }
            sequence += batch.size();
            storeBytes += bytes;
        }
    }

    @Override
    public synchronized KeyView view() {
        requireOpen();
        IteratorView view = new IteratorView(lock.folder(), new NativeCursor(db.iterator(CHECKSUMMED)), openViews);
        openViews.add(view);
        return view;
    }

    /** Waits for the write and the reads that are under way. Closing again does nothing. */
    @Override
    public void close() {
        synchronized (writeTurn) {
            synchronized (this) {
                if (closed) {
                    return;
                }
                closed = true;
            }
            try (lock) {
                openViews.forEach(IteratorView::close);
                db.delete();
                recordCleanClose();
            }
        }
    }

    /** Merges all levels, dropping what has been overwritten or deleted. Writes wait meanwhile; views do not. */
    public void compact() {
        synchronized (writeTurn) {
            requireOpen();
            FreeSpace.requireToCompact(lock.folder(), storeBytes);
            db.compactRange(null, null);
        }
    }

    private void recordCleanClose() {
        if (writeFailure == null && sequence != recordedSequence) {
            try {
                CleanClose.record(lock.folder(), sequence);
            } catch (IOException e) {
                // Every write is already durable; the next open treats this close as it would a kill.
                LoggerFactory.getLogger(LevelDbKeyspace.class)
                        .warn("Could not record the clean close of {}: {}", lock.folder(), e.toString());
            }
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new CodedException(ErrorCode.DATABASE_CLOSED, lock.folder() + " is closed. Open the database again.");
        }
    }

    private CodedException outcomeUnknown(String which, IOException cause) {
        return new CodedException(
                ErrorCode.COMMIT_OUTCOME_UNKNOWN,
                which + " to " + lock.folder() + " failed (" + cause.getMessage() + "), and is stored either whole or"
                        + " not at all. No more writes are accepted: reopen the database, and read to see which.",
                cause);
    }

    static CodedException failure(String action, Path folder, IOException cause) {
        return cause instanceof NativeDB.DBException
                        && String.valueOf(cause.getMessage()).startsWith("Corruption")
                ? DiskErrors.corrupt(folder, "is damaged (" + cause.getMessage() + ")")
                : DiskErrors.failed(action, folder, cause);
    }
}
