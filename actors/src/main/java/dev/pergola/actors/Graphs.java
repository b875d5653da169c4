package dev.pergola.actors;

import dev.pergola.query.search.SearchIndexes;
import dev.pergola.query.syntax.Name;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.folder.Generation;
import dev.pergola.storage.graph.GraphStore;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.model.Definition;
import dev.pergola.storage.model.TableCatalog;
import dev.pergola.storage.page.PageCache;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the graph that a name means, and opens it on first use. No name means the only graph, or else {@code main}.
 * Thread-safe; finding an open graph takes no lock.
 */
final class Graphs {
    static final String MAIN = "main";

    private static final int NAMES_IN_A_MESSAGE = 10;

    /** The key of the blank graph, which no real graph can have. */
    private static final String BLANK = "";

    /** The key of the tables' blank keyspace. No name is half of a surrogate pair. */
    private static final String BLANK_TABLES = "\uD800";

    private final DatabaseFolder folder;
    private final DatabaseOptions options;
    private final ActorTree tree;
    private final PageCache cache;
    private final Map<String, OpenGraph> open = new ConcurrentHashMap<>();
    private volatile boolean stopped;

    // Guarded by this.
    private final Set<String> importing = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final List<OpenGraph> retired = new ArrayList<>();

    Graphs(DatabaseFolder folder, DatabaseOptions options, ActorTree tree) {
        this.folder = folder;
        this.options = options;
        this.tree = tree;
        this.cache = new PageCache(options.cacheBytes());
    }

    /** The graph, {@linkplain OpenGraph#enter entered}. In a database without graphs, the default one is blank. */
    OpenGraph enter(@Nullable GraphName name) {
        while (true) {
            String key = keyOf(name);
            OpenGraph graph = open.get(key);
            if (graph == null) {
                graph = open.computeIfAbsent(key, this::openNow);
            }
            // After the look-up, so that every graph that is used is one whose writes stop() refuses.
            if (stopped) {
                throw Failures.closed();
            } else if (graph.enter()) {
                return graph;
            }
        }
    }

    /** Like {@link #enter}, but creates {@code main} where that would give the blank graph. */
    OpenGraph enterOrCreateFirst(@Nullable GraphName name) {
        if (GraphName.TABLES.equals(name) && !folder.hasTables()) {
            createTables();
        }
        return keyOf(name).equals(BLANK) ? enterFirst() : enter(name);
    }

    private synchronized void createTables() {
        if (!folder.hasTables()) {
            refuseIfImporting(DatabaseFolder.TABLES);
            folder.createGraph(DatabaseFolder.TABLES);
        }
    }

    /** For a write that began while there was no graph. */
    OpenGraph enterFirst() {
        GraphName main = new GraphName(MAIN, false);
        create(main, true);
        return enter(main);
    }

    boolean isOpen(@Nullable GraphName name) {
        return open.containsKey(keyOf(keyspaceOf(name)));
    }

    /** Whether a keyspace has this name, or would stand in for it. */
    boolean exists(GraphName name) {
        return findKey(name) != null;
    }

    /** The exact name of the mapping that a read means. No name means the only mapping, if there is no native graph. */
    @Nullable
    GraphName mappingMeant(@Nullable GraphName name) {
        if (!folder.hasTables()
                || GraphName.TABLES.equals(name)
                || (name == null ? !folder.graphs().isEmpty() : folder.findGraph(name.text(), name.exact()) != null)) {
            return null;
        }
        TableCatalog catalog = catalog();
        Definition mapping = name != null
                ? catalog.mapping(name.text(), name.exact())
                : catalog.mappings().size() == 1 ? catalog.mappings().get(0) : null;
        return mapping == null ? null : new GraphName(mapping.name(), true);
    }

    /** For the name of a new mapping. */
    void refuseIfNative(Name name) {
        refuseIfReserved(name.text());
        String existing = folder.findGraph(name.text(), name.quoted());
        if (existing != null) {
            throw name.at()
                    .error(
                            ErrorCode.ALREADY_EXISTS,
                            "There is already a graph named " + existing + ". Choose another name.");
        }
    }

    /** The keyspace that reads of a graph are served from: the tables' for a mapping, and else its own. */
    @Nullable
    GraphName keyspaceOf(@Nullable GraphName name) {
        return mappingMeant(name) == null ? name : GraphName.TABLES;
    }

    /** The native graphs and the mappings, in order. */
    List<String> names() {
        return Stream.concat(
                        folder.graphs().stream(), catalog().mappings().stream().map(Definition::name))
                .sorted()
                .toList();
    }

    /** A name that goes on meaning the same graph, or {@code graph_not_found}. */
    GraphName resolve(@Nullable GraphName name) {
        GraphName mapping = name == null ? null : mappingMeant(name);
        return mapping != null ? mapping : new GraphName(nameOf(keyOf(name)), true);
    }

    /** The same, where no name may also mean the only mapping. */
    GraphName resolveForReading(@Nullable GraphName name) {
        GraphName mapping = mappingMeant(name);
        return mapping != null ? mapping : resolve(name);
    }

    /** Whether the name means this graph, or a later generation of it. */
    boolean means(@Nullable GraphName name, OpenGraph graph) {
        return graph.hasName(resolve(name).text());
    }

    synchronized void create(GraphName name, boolean ifNotExists) {
        String existing = folder.findGraph(name.text(), name.exact());
        if (existing == null) {
            refuseIfReserved(name.text());
            refuseIfMapping(name, ErrorCode.ALREADY_EXISTS, "Choose another name.");
            refuseIfImporting(name.text());
            folder.createGraph(name.text());
        } else if (!ifNotExists) {
            throw new CodedException(
                    ErrorCode.ALREADY_EXISTS,
                    "There is already a graph named " + existing + ". Choose another name, or add IF NOT EXISTS.");
        }
    }

    /** Whoever is still reading the graph finishes, and then its files are deleted. Commits that wait are refused. */
    synchronized void drop(GraphName name, boolean ifExists) {
        String exact = folder.findGraph(name.text(), name.exact());
        refuseIfImporting(exact == null ? name.text() : exact);
        if (exact == null && ifExists) {
            return;
        } else if (exact == null) {
            throw notFound(name);
        }
        CodedException refusal = new CodedException(
                ErrorCode.GRAPH_NOT_FOUND, "The graph " + exact + " has been dropped, so nothing was written.");
        replace(exact, () -> folder.dropGraph(exact), refusal);
    }

    /** Keeps others from creating or importing the graph until {@link #endImport}, and returns its exact name. */
    synchronized String beginImport(@Nullable String name) {
        String found = name == null ? keyOf(null) : folder.findGraph(name, false);
        String exact = found == null ? String.valueOf(name) : found.equals(BLANK) ? MAIN : found;
        refuseIfReserved(exact);
        refuseIfMapping(
                new GraphName(exact, false),
                ErrorCode.SEMANTIC_ERROR,
                "It is read-only. Import into its tables, with --table.");
        folder.requireValidName(exact);
        refuseIfImporting(exact);
        importing.add(exact);
        return exact;
    }

    /** The same for the tables, under their keyspace's name. */
    synchronized void beginTableLoad(boolean creates) {
        refuseIfImporting(DatabaseFolder.TABLES);
        if (creates) {
            createTables();
        }
        importing.add(DatabaseFolder.TABLES);
    }

    synchronized void endImport(String name) {
        importing.remove(name);
        notifyAll();
    }

    /** Makes the draft the graph's generation. Whoever is still reading the old one finishes on it. */
    synchronized void publish(String name, Generation draft) {
        replace(name, () -> folder.publish(name, draft), WriterLine.refusedDuringImport(name));
    }

    /** Retires the generation that the change to the folder returns. A backup sees all of this or none. */
    private void replace(String name, Supplier<@Nullable Generation> change, CodedException refusal) {
        retired.removeIf(OpenGraph::isClosed);
        List<Generation> unused = new ArrayList<>();
        folder.whileGraphsAreFixed(() -> {
            open.compute(name, (key, old) -> {
                Generation replaced = change.get();
                if (old != null && replaced != null) {
                    old.writer().close(refusal);
                    old.retire(replaced);
                    retired.add(old);
                } else if (replaced != null) {
                    unused.add(replaced);
                }
                return null;
            });
            return unused;
        });
        unused.forEach(Generation::delete);
    }

    synchronized int leasesHeld() {
        return open.values().stream()
                        .mapToInt(graph -> graph.leasesHeld().get())
                        .sum()
                + retired.stream()
                        .filter(graph -> !graph.isClosed())
                        .mapToInt(graph -> graph.leasesHeld().get())
                        .sum();
    }

    /** Refuses new users, and every write that no writer has begun. */
    void stop() {
        stopped = true;
        open.values().forEach(graph -> graph.writer().close(Failures.closed()));
    }

    /** For when the actors have stopped. Waits for imports, which end soon after the database has been stopped. */
    synchronized void close(Duration timeForPages) {
        boolean interrupted = false;
        while (!importing.isEmpty()) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        long deadline = System.nanoTime() + timeForPages.toNanos();
        for (OpenGraph graph : open.values()) {
            graph.storePages(Duration.ofNanos(deadline - System.nanoTime()));
            graph.close();
        }
        retired.forEach(OpenGraph::close);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    PageCache cache() {
        return cache;
    }

    private static String nameOf(String key) {
        return key.equals(BLANK) ? MAIN : key.equals(BLANK_TABLES) ? DatabaseFolder.TABLES : key;
    }

    private static void refuseIfReserved(String name) {
        if (name.equalsIgnoreCase(DatabaseFolder.TABLES)) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT, "The name " + name + " is kept for the tables. Choose another.");
        }
    }

    TableCatalog catalog() {
        if (!folder.hasTables()) {
            return TableCatalog.NONE;
        }
        return read(GraphName.TABLES, tables -> tables.schema().catalog());
    }

    /** Reads a keyspace at its newest commit. */
    <T> T read(@Nullable GraphName name, Function<GraphReader, T> reading) {
        OpenGraph graph = enter(name);
        try (Snapshot newest = graph.store().acquire()) {
            return reading.apply(newest.reader());
        } finally {
            graph.leave();
        }
    }

    private String keyOf(@Nullable GraphName name) {
        String key = findKey(name);
        if (key == null || (name != null && key.equals(BLANK))) {
            refuseIfMapping(
                    name,
                    ErrorCode.SEMANTIC_ERROR,
                    "It is read-only, and has no data or indexes of its own. Work on its tables instead.");
        }
        if (key == null) {
            throw notFound(name);
        }
        return key;
    }

    private void refuseIfMapping(@Nullable GraphName name, ErrorCode code, String advice) {
        GraphName mapping = name == null ? null : mappingMeant(name);
        if (mapping != null) {
            throw new CodedException(code, mapping.text() + " is a property graph over tables. " + advice);
        }
    }

    private @Nullable String findKey(@Nullable GraphName name) {
        if (name != null && name.equals(GraphName.TABLES)) {
            return folder.hasTables() ? DatabaseFolder.TABLES : BLANK_TABLES;
        }
        List<String> names = folder.graphs();
        if (name == null && names.size() == 1) {
            return names.get(0);
        }
        String found = name == null ? folder.findGraph(MAIN, false) : folder.findGraph(name.text(), name.exact());
        if (found != null) {
            return found;
        } else if (names.isEmpty() && (name == null || name.text().equals(MAIN))) {
            return BLANK;
        }
        return null;
    }

    CodedException notFound(@Nullable GraphName name) {
        List<String> names = names();
        String problem = name == null
                ? "No graph was named, and none is called main. Choose one with USE or --graph"
                : "There is no graph named " + name.text() + ". Check the name, or use CREATE GRAPH";
        String known = String.join(", ", names.subList(0, Math.min(names.size(), NAMES_IN_A_MESSAGE)))
                + (names.size() > NAMES_IN_A_MESSAGE ? " and more" : "");
        return new CodedException(
                ErrorCode.GRAPH_NOT_FOUND, problem + (names.isEmpty() ? "." : ". The database has: " + known + "."));
    }

    private OpenGraph openNow(String key) {
        boolean blank = key.equals(BLANK) || key.equals(BLANK_TABLES);
        Generation generation = blank ? null : folder.generation(key);
        Keyspace keyspace = generation == null ? new BlankKeyspace() : generation.open();
        GraphStore store = GraphStore.open(keyspace, cache, options.pageGeometry());
        if (generation != null) {
            SearchIndexes.keep(store, generation.searchFolder());
        }
        return new OpenGraph(
                nameOf(key), generation == null ? 0 : generation.number(), store, tree, options.maxWaitingCommits());
    }

    private void refuseIfImporting(String name) {
        if (stopped) {
            throw Failures.closed();
        } else if (importing.contains(name)) {
            throw WriterLine.refusedDuringImport(name);
        }
    }
}
