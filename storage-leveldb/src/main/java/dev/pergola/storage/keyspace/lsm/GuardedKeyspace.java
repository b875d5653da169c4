package dev.pergola.storage.keyspace.lsm;

import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.disk.FolderLock;
import dev.pergola.storage.disk.FreeSpace;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.keyspace.Traffic;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A keyspace in one folder, which it holds until it is closed. Writes from several threads take turns. */
final class GuardedKeyspace implements Keyspace {
    private final FolderLock lock;
    private final NativeStore store;
    private final Set<IteratorView> openViews = ConcurrentHashMap.newKeySet();

    /** Held to checkpoint, compact or close, and taken before {@link #writeTurn}. */
    private final Object maintenanceTurn = new Object();

    /** Guards the fields below. Views are taken under this object's own monitor, so they never wait for a sync. */
    private final Object writeTurn = new Object();

    private long sequence;
    private long storeBytes;
    private @Nullable IOException writeFailure;

    /** Set under all three monitors. */
    private boolean closed;

    GuardedKeyspace(FolderLock lock, NativeStore store, Recovery found) {
        this.lock = lock;
        this.store = store;
        this.sequence = found.sequence();
        this.storeBytes = found.storeBytes();
    }

    @Override
    public void write(KeyBatch batch) {
        synchronized (writeTurn) {
            requireWritable();
            if (batch.size() == 0) {
                return;
            }
            long bytes = batch.bytes() + (long) FreeSpace.ENTRY_OVERHEAD_BYTES * batch.size();
            FreeSpace.requireToWrite(lock.folder(), storeBytes, bytes);
            apply(batch);
            Traffic.countLogged(batch.bytes());
            sequence += batch.size();
            storeBytes += bytes;
        }
    }

    @Override
    public synchronized KeyView view() {
        requireOpen();
        IteratorView view = new IteratorView(lock.folder(), store.newCursor(), openViews);
        openViews.add(view);
        return view;
    }

    @Override
    public void checkpoint() {
        synchronized (maintenanceTurn) {
            synchronized (writeTurn) {
                requireWritable();
                FreeSpace.requireToWrite(lock.folder(), storeBytes, 0);
            }
            try {
                store.flush();
                DurableFiles.syncFolder(lock.folder());
            } catch (IOException e) {
                throw EngineErrors.failed("checkpoint", lock.folder(), e);
            }
        }
    }

    @Override
    public void compact() {
        synchronized (maintenanceTurn) {
            requireOpen();
            FreeSpace.requireToCompact(lock.folder(), DurableFiles.treeBytes(lock.folder()));
            checkpoint();
            try {
                store.compact();
            } catch (IOException e) {
                throw EngineErrors.failed("compact", lock.folder(), e);
            }
            synchronized (writeTurn) {
                // LevelDB tells of a failed compaction only by refusing the next write.
                requireWritable();
                apply(new KeyBatch());
                storeBytes = Math.min(storeBytes, DurableFiles.treeBytes(lock.folder()));
            }
        }
    }

    @Override
    public void verifyFiles() {
        synchronized (maintenanceTurn) {
            requireOpen();
            try {
                store.verifyTables();
                synchronized (writeTurn) {
                    // An older log is being moved into a table, and is about to go.
                    List<Long> logs = FileFormat.logNumbers(lock.folder());
                    if (!logs.isEmpty()) {
                        RecordFile.read(FileFormat.log(lock.folder(), logs.get(logs.size() - 1)), 0, batch -> {});
                    }
                }
            } catch (IOException e) {
                throw EngineErrors.failed("read", lock.folder(), e);
            }
        }
    }

    /** Waits for the calls that are under way. Closing again does nothing. */
    @Override
    public void close() {
        synchronized (maintenanceTurn) {
            synchronized (writeTurn) {
                synchronized (this) {
                    if (closed) {
                        return;
                    }
                    closed = true;
                }
                try (lock) {
                    openViews.forEach(IteratorView::close);
                    store.delete();
                    recordCleanClose();
                }
            }
        }
    }

    private void apply(KeyBatch batch) {
        try {
            store.write(batch);
        } catch (IOException e) {
            writeFailure = e;
            throw writeError("This write", e);
        }
    }

    private void recordCleanClose() {
        if (writeFailure == null || EngineErrors.isDamage(writeFailure)) {
            try {
                CleanClose.record(lock.folder(), sequence);
            } catch (IOException | CodedException e) {
                // Every write is already durable; the next open treats this close as it would a kill.
                LoggerFactory.getLogger(GuardedKeyspace.class)
                        .warn("Could not record the clean close of {}: {}", lock.folder(), e.toString());
            }
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new CodedException(ErrorCode.DATABASE_CLOSED, lock.folder() + " is closed. Open the database again.");
        }
    }

    private void requireWritable() {
        requireOpen();
        if (writeFailure != null) {
            throw writeError("An earlier write", writeFailure);
        }
    }

    private CodedException writeError(String which, IOException cause) {
        // A compaction has met damage, and the engine turned the write away before logging it.
        if (EngineErrors.isDamage(cause)) {
            return EngineErrors.failed("write to", lock.folder(), cause);
        }
        return new CodedException(
                ErrorCode.COMMIT_OUTCOME_UNKNOWN,
                which + " to " + lock.folder() + " failed (" + cause.getMessage() + "), and is stored either whole or"
                        + " not at all. No more writes are accepted: reopen the database, and read to see which.",
                cause);
    }
}
