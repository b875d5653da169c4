package dev.pergola.storage.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.check.GraphCheck;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.RandomValues;
import dev.pergola.storage.value.Values;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random commits, folds, index builds and reopenings, interleaved. Old snapshots, the newest one and transactions' own
 * views must all read as the model does.
 */
class GraphStoreModelTest {
    private static final long[] CACHE_BYTES = {64 << 20, 6000, 0};
    private static final PageGeometry[] GEOMETRIES = {PageGeometry.TINY, new PageGeometry(16, 24, 9)};

    private record Held(Snapshot snapshot, ModelGraph model) {}

    @TempDir
    Path folder;

    private final List<Held> held = new ArrayList<>();
    private ModelGraph model = new ModelGraph();
    private Random random;
    private PageCache cache;
    private GraphStore store;
    private FoldTask fold;
    private BooleanSupplier indexWork;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("pergola.seeds", 6));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void readsAsTheModelDoes(long seed) {
        random = new Random(seed);
        cache = new PageCache(CACHE_BYTES[(int) (seed % 3)]);
        store = Graphs.create(folder, cache, GEOMETRIES[(int) (seed % 2)]);
        try {
            for (int step = 0; step < 250; step++) {
                step();
                assertThat(cache.bytes()).isLessThanOrEqualTo(cache.maxBytes());
            }
            reopen();
            assertThat(model.edges).isNotEmpty();
        } finally {
            store.close();
        }
    }

    private void step() {
        int choice = random.nextInt(100);
        if (choice < 40) {
            transact();
        } else if (choice < 62) {
            advanceFold();
        } else if (choice < 80) {
            advanceIndex();
        } else if (choice < 88) {
            held.add(new Held(store.acquire(), model));
        } else if (choice < 98 && !held.isEmpty()) {
            Held chosen = held.get(random.nextInt(held.size()));
            chosen.model.check(chosen.snapshot.reader(), random);
        } else if (choice >= 98) {
            reopen();
        }
    }

    private void reopen() {
        held.forEach(each -> each.snapshot.close());
        held.clear();
        fold = null;
        indexWork = null;
        store.storePages(random.nextBoolean() ? Duration.ZERO : Duration.ofMinutes(1));
        store.close();
        store = Graphs.reopen(folder, cache);
        try (Snapshot snapshot = store.acquire()) {
            model.check(snapshot.reader(), random);
            assertThat(GraphCheck.run(snapshot.view(), () -> false).examples()).isEmpty();
        }
    }

    private void advanceFold() {
        if (fold == null) {
            fold = random.nextInt(3) == 0 ? unstoredFold() : store.nextFold(random.nextInt(4) == 0);
        } else {
            fold.run();
            store.install(fold);
            fold = null;
        }
    }

    /** What the patrol does, which the schedule leaves to the clock. */
    private FoldTask unstoredFold() {
        Snapshot snapshot = store.acquire();
        List<byte[]> changed = new ArrayList<>();
        snapshot.version().spans().forEach(span -> {
            if (span.delta().size() > 0) {
                changed.add(span.firstKey());
            }
        });
        return new FoldTask(snapshot, changed, false);
    }

    private void advanceIndex() {
        if (indexWork != null) {
            try {
                indexWork = indexWork.getAsBoolean() ? null : indexWork;
            } catch (CodedException refused) {
                assertThat(refused.code()).isEqualTo(ErrorCode.UNIQUE_VIOLATION);
                indexWork = null;
            }
            return;
        }
        String name = "index" + random.nextInt(3);
        try (Snapshot snapshot = store.acquire()) {
            IndexDefinition index = snapshot.header().schema().index(name);
            if (index == null || index.state() != IndexDefinition.State.READY) {
                ElementKind kind = random.nextBoolean() ? ElementKind.VERTEX : ElementKind.EDGE;
                int property = random.nextInt(3);
                indexWork = Graphs.declare(store, Graphs.index(name, kind, random.nextInt(2), property, property == 2))
                        ::step;
            } else if (random.nextInt(4) == 0) {
                indexWork = store.dropIndex(name)::step;
            }
        }
    }

    private void transact() {
        ModelGraph next = model.copy();
        try (Transaction transaction = store.begin()) {
            List<IndexDefinition> indexes = transaction.reader().schema().indexes();
            try {
                for (int remaining = random.nextInt(12); remaining >= 0; remaining--) {
                    change(transaction, next);
                    if (random.nextInt(40) == 0) {
                        next.check(transaction.reader(), random);
                    }
                }
                Graphs.commit(store, transaction);
                assertThat(indexes.stream().filter(index -> index.state() == IndexDefinition.State.READY))
                        .noneMatch(index -> hasDuplicate(next, index));
                model = next;
            } catch (CodedException refused) {
                assertThat(refused.code()).isEqualTo(ErrorCode.UNIQUE_VIOLATION);
                assertThat(indexes).anyMatch(index -> hasDuplicate(next, index));
            }
        }
    }

    private void change(Transaction transaction, ModelGraph next) {
        int choice = next.vertices.isEmpty() ? 0 : random.nextInt(next.edges.isEmpty() ? 70 : 100);
        PropertyMap properties = properties();
        if (choice < 15) {
            IntList labels = labels();
            long id = transaction.createVertex(labels, properties);
            next.vertices.put(id, new VertexRecord(id, 1, labels, properties));
        } else if (choice < 55) {
            EdgeRef edge = transaction.createEdge(random.nextInt(ModelGraph.LABELS), end(next), end(next), properties);
            next.edges.put(
                    edge.id(), new EdgeRecord(edge.id(), 1, edge.label(), edge.source(), edge.target(), properties));
        } else if (choice < 65) {
            long id = any(next.vertices.keySet());
            IntList labels = labels();
            transaction.updateVertex(id, labels, properties);
            long version =
                    model.vertices.containsKey(id) ? model.vertices.get(id).version() + 1 : 1;
            next.vertices.put(id, new VertexRecord(id, version, labels, properties));
        } else if (choice < 70) {
            long id = any(next.vertices.keySet());
            transaction.deleteVertex(id);
            next.vertices.remove(id);
            for (EdgeRecord edge : List.copyOf(next.edges.values())) {
                if (edge.source() == id || edge.target() == id) {
                    transaction.deleteEdge(next.edges.remove(edge.id()).ref());
                }
            }
        } else if (choice < 88) {
            EdgeRef edge = any(next.edges.values()).ref();
            transaction.updateEdge(edge, properties);
            long version = model.edges.containsKey(edge.id())
                    ? model.edges.get(edge.id()).version() + 1
                    : 1;
            next.edges.put(
                    edge.id(),
                    new EdgeRecord(edge.id(), version, edge.label(), edge.source(), edge.target(), properties));
        } else {
            transaction.deleteEdge(next.edges.remove(any(next.edges.keySet())).ref());
        }
    }

    /** A third of all ends fall on one vertex, whose edges then span several pages. */
    private long end(ModelGraph graph) {
        return random.nextInt(3) == 0 ? graph.vertices.firstKey() : any(graph.vertices.keySet());
    }

    private IntList labels() {
        IntList labels = new IntArrayList();
        for (int label = ModelGraph.LABELS - 1; label >= 0; label--) {
            if (random.nextBoolean()) {
                labels.add(label);
            }
        }
        return labels;
    }

    private PropertyMap properties() {
        Object[] values = {
            RandomValues.next(random),
            random.nextBoolean() ? null : (Object) random.nextDouble(),
            (long) random.nextInt(1500),
            random.nextInt(20) == 0 ? true : null
        };
        return PropertyMap.of(new int[] {0, 1, 2, 3}, values);
    }

    private <T> T any(Collection<T> choices) {
        return new ArrayList<>(choices).get(random.nextInt(choices.size()));
    }

    private static boolean hasDuplicate(ModelGraph graph, IndexDefinition index) {
        TreeSet<Object> seen = new TreeSet<>(Values::compare);
        return index.unique()
                && !graph.elements(index.kind()).stream()
                        .filter(element -> element.hasLabel(index.label()))
                        .allMatch(element -> seen.add(
                                element.properties().get(index.properties().getInt(0))));
    }
}
