package dev.pergola.storage.folder;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.disk.FolderLock;
import dev.pergola.storage.keyspace.Engine;
import dev.pergola.storage.keyspace.EntrySink;
import dev.pergola.storage.keyspace.SortedLoad;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A database that is filled before it exists. Until {@link #publish}, its folder counts as empty. Serves one thread. */
public final class NewDatabase implements AutoCloseable {
    private final FolderLock lock;
    private final Engine engine;
    private final Map<byte[], Long> graphList = new TreeMap<>(Arrays::compareUnsigned);

    private NewDatabase(FolderLock lock, Engine engine) {
        this.lock = lock;
        this.engine = engine;
    }

    /** Takes an existing folder, or fails with {@code already_exists} if it holds anything. */
    public static NewDatabase in(Path folder, Engine engine) throws IOException {
        // Once before locking, so that a folder that is not ours never gets a lock file.
        requireVacant(folder);
        FolderLock lock = FolderLock.acquire(folder);
        try {
            requireVacant(folder);
            FolderLayout.begin(lock.folder(), engine);
            return new NewDatabase(lock, engine);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** Whether this key of a system keyspace means the same in another folder. The list of graphs does not. */
    public static boolean isPortable(byte[] systemKey) {
        return systemKey.length == 0 || systemKey[0] != GraphList.PREFIX;
    }

    /** Adds a graph with the entries that the filler gives. Returns the folder of its keyspace, which is closed. */
    public Path addGraph(String name, Consumer<EntrySink> filler) {
        long number = graphList.size() + 1L;
        if (graphList.putIfAbsent(GraphList.key(name), number) != null) {
            throw new IllegalArgumentException("The graph " + name + " was added before");
        }
        Path folder = FolderLayout.generation(lock.folder(), number);
        try (SortedLoad load = engine.load(folder)) {
            filler.accept(load.newRun());
            load.finish();
        }
        return folder;
    }

    /** Writes the system keyspace, with the portable entries that the filler gives, and then the format marker. */
    public void publish(Consumer<EntrySink> filler) throws IOException {
        try (SortedLoad load = engine.load(lock.folder().resolve(FolderLayout.SYSTEM))) {
            SortedLoad.Run before = load.newRun();
            SortedLoad.Run list = load.newRun();
            SortedLoad.Run after = load.newRun();
            graphList.forEach((key, number) -> list.add(key, GraphList.value(number)));
            filler.accept((key, keyLength, value, valueLength) -> {
                if (keyLength > 0 && key[0] == GraphList.PREFIX) {
                    throw DiskErrors.corrupt(lock.folder(), "was given the list of graphs of another folder");
                }
                (keyLength > 0 && Byte.compareUnsigned(key[0], GraphList.PREFIX) > 0 ? after : before)
                        .add(key, keyLength, value, valueLength);
            });
            load.finish();
        }
        FormatMarker.publish(lock.folder());
    }

    /** Unless it was published, deletes all but the lock file. */
    @Override
    public void close() throws IOException {
        try (lock) {
            if (!DatabaseFolder.isDatabase(lock.folder())) {
                FolderLayout.deleteKeyspaces(lock.folder());
                DurableFiles.syncFolder(lock.folder());
                Files.deleteIfExists(lock.folder().resolve(FormatMarker.STAGED_FILE));
            }
        }
    }

    private static void requireVacant(Path folder) throws IOException {
        if (!Files.isDirectory(folder) || !FolderLayout.isVacant(DurableFiles.names(folder))) {
            throw DiskErrors.occupied(folder);
        }
    }
}
