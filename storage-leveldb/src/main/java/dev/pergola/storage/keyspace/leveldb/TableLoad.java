package dev.pergola.storage.keyspace.leveldb;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.disk.FolderLock;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.SortedLoad;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A load that writes LevelDB's table files itself, and then a manifest that names them. */
final class TableLoad implements SortedLoad {
    /** Levels 0 to 2 take new writes; each level holds ten times the one before. */
    private static final int SHALLOWEST_LEVEL = 3;

    private static final long SHALLOWEST_LEVEL_BYTES = 1000L << 20;
    private static final int DEEPEST_LEVEL = 6;

    /** Tables are synced beside the work, each by a thread of its own, so that a run seldom waits for the disk. */
    private static final int SYNCS_UNDER_WAY = 4;

    private final FolderLock lock;
    private final List<TableRun> runs = new ArrayList<>();
    private final List<TableFile> tables = new ArrayList<>();
    private final Queue<CompletableFuture<?>> syncs = new ArrayDeque<>();
    private long lastFileNumber;
    private long bytes;
    private boolean ended;
    private boolean finished;

    private TableLoad(FolderLock lock) {
        this.lock = lock;
    }

    static TableLoad start(Path folder) {
        try {
            DurableFiles.createFolder(folder);
            requireEmpty(folder);
            FolderLock lock = FolderLock.acquire(folder);
            try {
                requireEmpty(folder);
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
            return new TableLoad(lock);
        } catch (IOException e) {
            throw DiskErrors.failed("create", folder, e);
        }
    }

    @Override
    public synchronized Run newRun() {
        requireUnderWay();
        TableRun run = new TableRun(this);
        runs.add(run);
        return run;
    }

    @Override
    public synchronized void finish() {
        requireUnderWay();
        ended = true;
        runs.forEach(TableRun::finish);
        awaitSyncs(0);
        tables.sort(Comparator.comparing(TableFile::firstKey, Arrays::compareUnsigned));
        for (int i = 1; i < tables.size(); i++) {
            byte[] first = tables.get(i).firstKey();
            if (Arrays.compareUnsigned(tables.get(i - 1).lastKey(), first) >= 0) {
                throw new IllegalArgumentException(
                        "Two runs overlap at key " + HexFormat.of().formatHex(first));
            }
        }
        FreeSpace.requireToWrite(folder(), bytes, 0);
        try {
            Manifest.publish(folder(), ++lastFileNumber, level(bytes), tables);
        } catch (IOException e) {
            throw DiskErrors.failed("write to", folder(), e);
        }
        finished = true;
        lock.close();
    }

    @Override
    public synchronized boolean isFinished() {
        return finished;
    }

    @Override
    public synchronized void close() {
        ended = true;
        try (lock) {
            // A sync that failed no longer matters: the load was not finished.
            syncs.forEach(sync -> sync.exceptionally(failure -> null).join());
            for (TableRun run : runs) {
                run.abandon();
            }
        } catch (IOException e) {
            throw DiskErrors.failed("close", folder(), e);
        }
    }

    Path folder() {
        return lock.folder();
    }

    /** The number for a new table of about this size, if the disk has room for it and for opening the result. */
    synchronized long nextTableNumber(long tableBytes) {
        requireUnderWay();
        FreeSpace.requireToWrite(folder(), bytes, Math.min(bytes, tableBytes));
        return ++lastFileNumber;
    }

    /** Takes over a written table, to sync and close it. */
    synchronized void accept(TableFile table, TableWriter writer) {
        tables.add(table);
        bytes += table.size();
        syncs.add(
                CompletableFuture.runAsync(() -> sync(writer), task -> new Thread(task, "pergola-table-sync").start()));
        awaitSyncs(SYNCS_UNDER_WAY);
    }

    /** The first level that the tables fill by half at most, so that LevelDB sees no reason to compact them. */
    static int level(long bytes) {
        int level = SHALLOWEST_LEVEL;
        for (long room = SHALLOWEST_LEVEL_BYTES; bytes > room / 2 && level < DEEPEST_LEVEL; room *= 10) {
            level++;
        }
        return level;
    }

    private void sync(TableWriter writer) {
        try (writer) {
            writer.sync();
        } catch (IOException e) {
            throw DiskErrors.failed("write to", folder(), e);
        }
    }

    /** A sync that failed stays at the head of the queue, and so fails every later call. */
    private void awaitSyncs(int left) {
        try {
            while (syncs.size() > left) {
                syncs.element().join();
                syncs.remove();
            }
        } catch (CompletionException e) {
            throw e.getCause() instanceof CodedException coded ? coded : e;
        }
    }

    private void requireUnderWay() {
        if (ended) {
            throw new IllegalStateException("The load has ended");
        }
    }

    private static void requireEmpty(Path folder) throws IOException {
        if (!List.of(FolderLock.FILE).containsAll(DurableFiles.names(folder))) {
            throw new CodedException(
                    ErrorCode.ALREADY_EXISTS, folder + " is not empty. A keyspace is created only in an empty folder.");
        }
    }
}
