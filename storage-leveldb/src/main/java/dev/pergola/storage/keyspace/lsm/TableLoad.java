package dev.pergola.storage.keyspace.lsm;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.disk.FolderLock;
import dev.pergola.storage.disk.FreeSpace;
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

/** A load that writes table files, and then has its engine make a keyspace of them. */
final class TableLoad implements SortedLoad {
    /** Tables are synced beside the work, each by a thread of its own, so that a run seldom waits for the disk. */
    private static final int SYNCS_UNDER_WAY = 4;

    private final FolderLock lock;
    private final GuardedEngine engine;
    private final List<TableRun> runs = new ArrayList<>();
    private final List<LoadedTable> tables = new ArrayList<>();
    private final Queue<CompletableFuture<?>> syncs = new ArrayDeque<>();
    private long lastFileNumber;
    private long bytes;
    private boolean ended;
    private boolean finished;

    private TableLoad(FolderLock lock, GuardedEngine engine) {
        this.engine = engine;
        this.lock = lock;
    }

    static TableLoad start(Path folder, GuardedEngine engine) {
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
            return new TableLoad(lock, engine);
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
        tables.sort(Comparator.comparing(LoadedTable::firstKey, Arrays::compareUnsigned));
        for (int i = 1; i < tables.size(); i++) {
            byte[] first = tables.get(i).firstKey();
            if (Arrays.compareUnsigned(tables.get(i - 1).lastKey(), first) >= 0) {
                throw new IllegalArgumentException(
                        "Two runs overlap at key " + HexFormat.of().formatHex(first));
            }
        }
        FreeSpace.requireToWrite(folder(), bytes, 0);
        try {
            engine.publish(folder(), tables);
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

    TableSink newTable(long number) throws IOException {
        return engine.newTable(folder(), number);
    }

    /** Takes over a written table, to sync and close it. */
    synchronized void accept(LoadedTable table, TableSink writer) {
        tables.add(table);
        bytes += table.size();
        syncs.add(
                CompletableFuture.runAsync(() -> sync(writer), task -> new Thread(task, "pergola-table-sync").start()));
        awaitSyncs(SYNCS_UNDER_WAY);
    }

    private void sync(TableSink writer) {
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
