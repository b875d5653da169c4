package dev.pergola.storage.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.storage.check.GraphCheck;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.value.EdgeRef;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The checker, which derives every key from the records, judges what was built. */
class IndexBuildTest {
    private static final int ELEMENTS = 300;
    private static final IndexRequest UNIQUE = Graphs.index("by_p0", ElementKind.VERTEX, 0, 0, true);

    @TempDir
    Path folder;

    private final List<Long> vertices = new ArrayList<>();
    private final List<EdgeRef> edges = new ArrayList<>();
    private GraphStore store;

    @AfterEach
    void close() {
        store.close();
    }

    @ParameterizedTest(name = "{0}, unique {1}, cache {2}, seed {3}")
    @CsvSource({"VERTEX,true,0,1", "VERTEX,false,1000000,2", "EDGE,true,1000000,3", "EDGE,false,6000,4"})
    void keepsUpWithCommitsAndFoldsBetweenItsSteps(ElementKind kind, boolean unique, long cache, long seed) {
        Random random = new Random(seed);
        fill(cache, i -> i * 7 % ELEMENTS);
        store.storePages(Duration.ofMinutes(1));
        for (int i = 0; i < 20; i++) {
            change(random);
        }
        IndexBuild build = Graphs.declare(store, Graphs.index("by_p0", kind, 0, 0, unique));
        int steps = 0;
        for (FoldTask fold = null; !build.step(); steps++) {
            for (int i = 0; i < 3 && steps < 100; i++) {
                change(random);
            }
            if (fold != null) {
                fold.run();
                store.install(fold);
            }
            fold = store.nextFold(random.nextBoolean());
        }
        assertThat(steps).isGreaterThan(20);
        assertReadyAndSound();
    }

    /** The pair lies within one step for some, and across two for others. */
    @ParameterizedTest
    @ValueSource(ints = {0, 7, 8, ELEMENTS - 2})
    void findsTwoElementsWithOneUniqueValue(int value) {
        fill(1 << 20, i -> i == ELEMENTS - 1 ? value : i);
        assertThatThrownBy(() -> Graphs.build(store, UNIQUE))
                .hasMessageContaining("more than one L0 with p0 = " + value);
        assertThat(indexes()).isEmpty();
    }

    @Test
    void findsADuplicateThatACommitAddsAheadOfIt() {
        fill(1 << 20, i -> i);
        IndexBuild build = Graphs.declare(store, UNIQUE);
        commit(transaction -> transaction.createVertex(IntList.of(0), PropertyMap.EMPTY.with(0, 200L)));
        assertThatThrownBy(() -> finish(build)).hasMessageContaining("more than one L0 with p0 = 200");
    }

    @Test
    void isNotTroubledByADuplicateThatIsGoneWhenItsTurnComes() {
        fill(1 << 20, i -> i == 0 ? 200 : i);
        IndexBuild build = Graphs.declare(store, UNIQUE);
        commit(transaction ->
                transaction.updateVertex(vertices.get(0), IntList.of(1), PropertyMap.EMPTY.with(0, 200L)));
        finish(build);
        assertReadyAndSound();
    }

    @Test
    void coversARareLabelAndValuesThatNoPageHolds() {
        fill(1 << 20, i -> "x".repeat(1000) + i);
        commit(transaction -> {
            for (long i = 0; i < 2 * ELEMENTS; i++) {
                transaction.createVertex(IntList.of(i == 9 ? 2 : 1), PropertyMap.EMPTY.with(0, i));
            }
        });
        store.storePages(Duration.ofMinutes(1));
        Graphs.build(store, UNIQUE);
        Graphs.build(store, Graphs.index("rare", ElementKind.VERTEX, 2, 0, false));
        assertReadyAndSound();
    }

    @Test
    void anAbandonedBuildLeavesNothing() {
        fill(1 << 20, i -> i);
        IndexBuild build = Graphs.declare(store, UNIQUE);
        build.abandon(new CodedException(ErrorCode.CANCELLED, "Enough."));
        assertThatThrownBy(() -> finish(build)).hasMessage("Enough.");
        assertThat(indexes()).isEmpty();
    }

    private void fill(long cacheBytes, LongFunction<Object> value) {
        store = Graphs.create(folder, new PageCache(cacheBytes), PageGeometry.TINY);
        commit(transaction -> {
            for (int i = 0; i < ELEMENTS; i++) {
                PropertyMap properties = PropertyMap.EMPTY.with(0, value.apply(i));
                vertices.add(transaction.createVertex(IntList.of(0), properties));
                edges.add(transaction.createEdge(0, vertices.get(i / 3), vertices.get(i), properties));
            }
        });
    }

    /** Gives a vertex and an edge a value that nothing else has, anywhere among the others, or takes it away. */
    private void change(Random random) {
        PropertyMap properties =
                PropertyMap.EMPTY.with(0, random.nextInt(5) == 0 ? null : random.nextDouble() * ELEMENTS);
        commit(transaction -> {
            long vertex = vertices.get(random.nextInt(vertices.size()));
            transaction.updateVertex(vertex, IntList.of(random.nextInt(4) / 3), properties);
            transaction.deleteEdge(edges.remove(random.nextInt(edges.size())));
            edges.add(transaction.createEdge(0, vertex, vertex, properties));
        });
    }

    private void commit(Consumer<Transaction> changes) {
        try (Transaction transaction = store.begin()) {
            changes.accept(transaction);
            Graphs.commit(store, transaction);
        }
    }

    private static void finish(IndexBuild build) {
        while (!build.step()) {
            // Nothing is committed meanwhile.
        }
    }

    private List<IndexDefinition> indexes() {
        try (Snapshot snapshot = store.acquire()) {
            return snapshot.header().schema().allIndexes();
        }
    }

    private void assertReadyAndSound() {
        assertThat(indexes()).isNotEmpty().allMatch(index -> index.state() == IndexDefinition.State.READY);
        try (Snapshot snapshot = store.acquire()) {
            assertThat(GraphCheck.run(snapshot.view(), () -> false).examples()).isEmpty();
        }
    }
}
