package dev.pergola.storage.keyspace.lsm;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.disk.FolderLock;
import dev.pergola.storage.disk.FreeSpace;
import dev.pergola.storage.disk.RealPaths;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.Engine;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.keyspace.SortedLoad;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens and loads keyspaces with every guard in place. A subclass gives the bare native calls. */
public abstract class GuardedEngine implements Engine {
    /** Opening replays up to about this much of the log. */
    public static final int WRITE_BUFFER_BYTES = 4 << 20;

    /** Decompressed blocks, outside the heap: one bound for all of an engine's keyspaces. */
    public static final int BLOCK_CACHE_BYTES = 32 << 20;

    private boolean loaded;
    private @Nullable LinkageError loadFailure;

    /** Throws a {@link LinkageError} if this machine cannot run the library, or the class path lacks it. */
    protected abstract void loadLibrary();

    /** Opens a folder that has passed its checks. Never creates a store. */
    protected abstract NativeStore openStore(Path folder) throws IOException;

    /** Checks whatever the engine would trust unseen in a table of the right size. */
    protected abstract void verifyTable(Path file, RandomAccessFile content) throws IOException;

    protected abstract TableSink newTable(Path folder, long number) throws IOException;

    /** Makes a durable keyspace of synced tables that do not overlap. CURRENT comes last: without it nothing opens. */
    protected abstract void publish(Path folder, List<LoadedTable> tables) throws IOException;

    @Override
    public final synchronized boolean isAvailable() {
        if (!loaded && loadFailure == null) {
            try {
                loadLibrary();
                loaded = true;
            } catch (LinkageError e) {
                loadFailure = e;
            }
        }
        return loaded;
    }

    @Override
    public final synchronized void requireUsable(Path folder) {
        RealPaths.requireNativeSpelling(folder);
        if (!isAvailable()) {
            throw new CodedException(
                    ErrorCode.UNSUPPORTED_FORMAT,
                    folder + " needs the engine " + name() + ", which cannot load on this machine ("
                            + System.getProperty("os.name") + ", " + System.getProperty("os.arch") + ": " + loadFailure
                            + "). To move a"
                            + " database here, run `pergola backup` where it opens and `pergola restore` here. If the"
                            + " temporary folder may not hold programs, name another with -D"
                            + BundledLibrary.PARENT_PROPERTY + ".",
                    loadFailure);
        }
    }

    @Override
    public final SortedLoad load(Path folder) {
        requireUsable(folder);
        return TableLoad.start(folder, this);
    }

    @Override
    public final Keyspace open(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw DiskErrors.corrupt(folder, "is missing");
        }
        requireUsable(folder);
        try {
            FolderLock lock = FolderLock.acquire(folder);
            try {
                return open(lock);
            } catch (IOException | RuntimeException | Error e) {
                lock.close();
                throw e;
            }
        } catch (IOException e) {
            throw EngineErrors.failed("open", folder, e);
        }
    }

    private Keyspace open(FolderLock lock) throws IOException {
        Path folder = lock.folder();
        Recovery found = Recovery.inspect(folder, this);
        FreeSpace.requireToOpen(folder, found.storeBytes(), found.logBytes());
        found.dropTornTails();
        NativeStore store = openStore(folder);
        try {
            // The engine has renamed a new CURRENT into place, and LevelDB does not sync the folder.
            DurableFiles.syncFolder(folder);
        } catch (IOException e) {
            store.delete();
            throw e;
        }
        return new GuardedKeyspace(lock, store, found);
    }
}
