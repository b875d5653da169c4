package dev.pergola.storage.folder;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.disk.FolderLock;
import dev.pergola.storage.disk.RealPaths;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.Engine;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.model.NameTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An open database folder, held against every other opener. Thread-safe. Methods that take a graph's name want its
 * exact spelling, which {@link #findGraph} gives. A change to the list of graphs is durable when it returns.
 */
public final class DatabaseFolder implements AutoCloseable {
    /** The name that the tables' keyspace has wherever a graph's name may stand. No graph can have it. */
    public static final String TABLES = "(tables)";

    /** The file by which a backup is known, so that none is taken for a database. */
    public static final String BACKUP_MANIFEST = "pergola.backup";

    private static final byte JOURNAL_PREFIX = 'J';

    /** Held to change the list of graphs, and taken before this object's monitor. */
    private final Object listTurn = new Object();

    private final FolderLock lock;
    private final Engine engine;
    private final Keyspace system;
    private final Map<String, Generation> graphs = new TreeMap<>();
    private final List<Generation> generations = new ArrayList<>();
    private long lastGeneration;
    private long lastScratchFolder;
    private boolean closed;

    /** The keys of {@link #graphs}, for readers, who must not wait for a sync. */
    private volatile NameTable names = NameTable.EMPTY;

    private volatile boolean hasTables;

    private DatabaseFolder(FolderLock lock, Engine engine, Keyspace system) {
        this.lock = lock;
        this.engine = engine;
        this.system = system;
    }

    /** Opens the database, or creates one if the folder is missing or empty. */
    public static DatabaseFolder open(Path folder) {
        return openOrCreate(folder, Engines::forNewDatabases);
    }

    /** As {@link #open(Path)}, with the engine for a new database. One that exists keeps its own. */
    public static DatabaseFolder open(Path folder, Engine engineIfNew) {
        return openOrCreate(folder, () -> engineIfNew);
    }

    /** Opens the database, or fails with {@code database_not_found} and creates nothing. */
    public static DatabaseFolder openExisting(Path folder) {
        return openOrCreate(folder, null);
    }

    /** Whether the folder has a database's format marker. */
    public static boolean isDatabase(Path folder) {
        return Files.exists(folder.resolve(FormatMarker.FILE));
    }

    private static DatabaseFolder openOrCreate(Path folder, @Nullable Supplier<Engine> engineIfNew) {
        try {
            // Once before locking, so that a folder that is not ours never gets a lock file.
            FolderLayout.examine(RealPaths.of(folder), engineIfNew).requireUsable(folder);
            DurableFiles.createFolder(folder);
            FolderLock lock = FolderLock.acquire(folder);
            Keyspace system = null;
            try {
                Engine engine = FolderLayout.examine(lock.folder(), engineIfNew);
                FolderLayout.createIfAbsent(lock.folder(), engine);
                // Before opening anything, since these files may be what has filled the disk.
                DurableFiles.deleteTree(lock.folder().resolve(FolderLayout.SCRATCH));
                system = engine.open(lock.folder().resolve(FolderLayout.SYSTEM));
                DatabaseFolder opened = new DatabaseFolder(lock, engine, system);
                opened.readGraphs();
                return opened;
            } catch (IOException | RuntimeException | Error e) {
                try (lock) {
                    if (system != null) {
                        system.close();
                    }
                }
                throw e;
            }
        } catch (IOException e) {
            throw DiskErrors.failed("open", folder, e);
        }
    }

    /** The folder's real path, the same however it was named. */
    public Path path() {
        return lock.folder();
    }

    public Engine engine() {
        return engine;
    }

    /** The job journal's part of the system keyspace. Any key is allowed, a backup carries it, and closing it does nothing. */
    public Keyspace journal() {
        return new PrefixedKeyspace(system, JOURNAL_PREFIX);
    }

    /** Runs the action on this thread, while creating, dropping and publishing graphs wait. Nothing else does. */
    public <T> T whileGraphsAreFixed(Supplier<T> action) {
        synchronized (listTurn) {
            return action.get();
        }
    }

    /**
     * The keyspace for what belongs to no graph. Keys that start with {@code G}, {@code H} or {@code J} are taken. A backup carries
     * all others as they are, so they must not hold a path or a generation's number. This object closes it.
     */
    public Keyspace system() {
        return system;
    }

    /** The names of the graphs, sorted. */
    public List<String> graphs() {
        return names.names();
    }

    /** Whether the tables' keyspace has been created, as {@link #createGraph} does for {@link #TABLES}. */
    public boolean hasTables() {
        return hasTables;
    }

    /** The names of the graphs, and then {@link #TABLES} if that exists. */
    public List<String> keyspaces() {
        return hasTables ? Stream.concat(graphs().stream(), Stream.of(TABLES)).toList() : graphs();
    }

    /** The exact spelling of the graph that a user's name means, by the rules of {@link NameTable#find}, or null. */
    public @Nullable String findGraph(String name, boolean quoted) {
        NameTable current = names;
        int id = current.find(name, quoted);
        return id == NameTable.UNKNOWN ? null : current.name(id);
    }

    /** The graph's current generation, or {@code graph_not_found}. */
    public synchronized Generation generation(String graph) {
        requireOpen();
        Generation current = graphs.get(graph);
        if (current == null) {
            throw new CodedException(
                    ErrorCode.GRAPH_NOT_FOUND,
                    "There is no graph named " + graph + " in " + path() + ". Check the name, or use CREATE GRAPH.");
        }
        return current;
    }

    /** Adds an empty graph, or fails with {@code already_exists}. Its keyspace is not open yet. */
    public Generation createGraph(String graph) {
        synchronized (listTurn) {
            return addEmpty(graph);
        }
    }

    private synchronized Generation addEmpty(String graph) {
        Generation draft = newGeneration();
        try {
            if (graphs.containsKey(graph)) {
                throw new CodedException(
                        ErrorCode.ALREADY_EXISTS, "The graph " + graph + " already exists. Choose another name.");
            }
            draft.fillWithNothing();
            switchTo(graph, draft);
            return draft;
        } finally {
            draft.delete();
        }
    }

    /** Takes the graph off the list. Returns its retired generation, for the caller to delete after its last reader. */
    public Generation dropGraph(String graph) {
        synchronized (listTurn) {
            return remove(graph);
        }
    }

    private synchronized Generation remove(String graph) {
        Generation dropped = generation(graph);
        GraphList.remove(system, graph, lastGeneration);
        graphs.remove(graph);
        listNames();
        dropped.retire();
        return dropped;
    }

    /** A draft that belongs to no graph. Unless it is published, the next open deletes it. */
    public synchronized Generation newGeneration() {
        requireOpen();
        generations.removeIf(Generation::isGone);
        return track(++lastGeneration, Generation.State.DRAFT);
    }

    /**
     * Makes a filled draft the graph's generation with one synced write, and adds the graph if it is new. Returns the
     * generation that this retires, if any, for the caller to delete after its last reader.
     */
    public @Nullable Generation publish(String graph, Generation draft) {
        synchronized (listTurn) {
            return switchTo(graph, draft);
        }
    }

    private synchronized @Nullable Generation switchTo(String graph, Generation draft) {
        requireOpen();
        if (!generations.contains(draft)) {
            throw new IllegalArgumentException("The generation is not one of " + path());
        }
        requireValidName(graph);
        draft.publish(() -> GraphList.put(system, graph, draft.number()));
        Generation retired = graphs.put(graph, draft);
        listNames();
        if (retired != null) {
            retired.retire();
        }
        return retired;
    }

    /** Fails as {@link #publish} would for this name, so that a long load can ask first. */
    public void requireValidName(String graph) {
        names.with(List.of(graph));
    }

    /** A new empty folder on the database's disk. The caller deletes it; the next open deletes what is left. */
    public synchronized Path newScratchFolder() {
        requireOpen();
        Path folder = scratch().resolve(Long.toString(++lastScratchFolder));
        try {
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw DiskErrors.failed("create", folder, e);
        }
    }

    /** The folder for temporary files, which may not exist yet. It is emptied when the database is opened. */
    public Path scratch() {
        return scratchOf(path());
    }

    /** The same for one who has the database at this path open. */
    public static Path scratchOf(Path folder) {
        return folder.resolve(FolderLayout.SCRATCH);
    }

    /** Closes every keyspace that is still open, and only then lets other openers in. Closing again does nothing. */
    @Override
    public synchronized void close() {
        closed = true;
        try (lock;
                system) {
            generations.forEach(Generation::release);
        }
    }

    private void readGraphs() throws IOException {
        lastGeneration = GraphList.highWater(system);
        Set<String> listed = new HashSet<>();
        GraphList.read(system).forEach((graph, number) -> {
            graphs.put(graph, track(number, Generation.State.PUBLISHED));
            listed.add(number.toString());
            lastGeneration = Math.max(lastGeneration, number);
        });
        listNames();

        Path parent = path().resolve(FolderLayout.GRAPHS);
        if (!Files.isDirectory(parent)) {
            throw DiskErrors.corrupt(parent, "is missing");
        }
        Set<String> present = new HashSet<>(DurableFiles.names(parent));
        // If a listed folder is missing, the list may be what is damaged, and an unlisted folder the only copy.
        boolean listIsSound = present.containsAll(listed);
        for (String name : present) {
            if (name.matches("[1-9][0-9]{0,17}") && !listed.contains(name)) {
                lastGeneration = Math.max(lastGeneration, Long.parseLong(name));
                if (listIsSound) {
                    DurableFiles.deleteTree(parent.resolve(name));
                }
            }
        }
    }

    private Generation track(long number, Generation.State state) {
        Generation generation = new Generation(number, FolderLayout.generation(path(), number), engine, state);
        generations.add(generation);
        return generation;
    }

    private void listNames() {
        names = NameTable.EMPTY.with(
                graphs.keySet().stream().filter(name -> !name.equals(TABLES)).toList());
        hasTables = graphs.containsKey(TABLES);
    }

    private void requireOpen() {
        if (closed) {
            throw new CodedException(ErrorCode.DATABASE_CLOSED, path() + " is closed. Open the database again.");
        }
    }
}
