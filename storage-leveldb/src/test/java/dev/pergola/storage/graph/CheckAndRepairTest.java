package dev.pergola.storage.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.check.CheckReport;
import dev.pergola.storage.check.Damage;
import dev.pergola.storage.check.GraphCheck;
import dev.pergola.storage.codec.HeaderCodec;
import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementCounts;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.page.PackedSpan;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.value.EdgeRef;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Damage done to the keys of a closed graph: a chain of the vertices 2 to 13, joined by the edges 1 to 11. */
class CheckAndRepairTest {
    private static final EdgeRecord EDGE = new EdgeRecord(3, 1, 0, 4, 5, key(4));
    private static final EdgeRecord ELSEWHERE = new EdgeRecord(3, 1, 0, 4, 9, key(4));
    private static final byte[] SECOND_RANGE = Keys.record(ElementKind.VERTEX, 4);

    private record Case(String name, Damage expected, BiConsumer<KeyView, KeyBatch> damage) {
        @Override
        public String toString() {
            return name;
        }
    }

    @TempDir
    Path folder;

    private final PageCache cache = new PageCache(1 << 20);
    private final ModelGraph model = new ModelGraph();

    @BeforeEach
    void createGraph() {
        try (GraphStore store = Graphs.create(folder, cache, PageGeometry.TINY)) {
            Graphs.build(store, Graphs.index("key", ElementKind.VERTEX, 0, 0, true));
            Graphs.build(store, Graphs.index("weight", ElementKind.EDGE, 0, 0, false));
            for (int i = 0; i < 12; i++) {
                grow(store);
            }
            store.storePages(Duration.ofMinutes(1));
            assertThat(check(store).isClean()).isTrue();
        }
    }

    static Stream<Case> derivedDamage() {
        return Stream.of(
                deleting("no incoming key", Damage.MISSING_ADJACENCY, Keys.adjacency(Direction.IN, EDGE)),
                deleting("no outgoing key", Damage.MISSING_ADJACENCY, Keys.adjacency(Direction.OUT, EDGE)),
                adding("adjacency unlike its edge", Damage.STRAY_ADJACENCY, Keys.adjacency(Direction.OUT, ELSEWHERE)),
                adding("adjacency that is cut short", Damage.STRAY_ADJACENCY, new byte[] {Keys.IN, 4}),
                deleting("no label entry", Damage.MISSING_LABEL_ENTRY, Keys.label(ElementKind.EDGE, 0, 3)),
                adding("stale label entry", Damage.STRAY_LABEL_ENTRY, Keys.label(ElementKind.VERTEX, 1, 4)),
                adding("orphan label entry", Damage.STRAY_LABEL_ENTRY, Keys.label(ElementKind.VERTEX, 0, 99)),
                new Case("no index entry", Damage.MISSING_INDEX_ENTRY, (view, batch) -> batch.delete(entry(view, 4))),
                new Case(
                        "stale index entry",
                        Damage.STRAY_INDEX_ENTRY,
                        (view, batch) -> batch.put(entry(view, 77), IndexKeys.owner(4))),
                new Case(
                        "unique key of the wrong owner",
                        Damage.STRAY_INDEX_ENTRY,
                        (view, batch) -> batch.put(entry(view, 4), IndexKeys.owner(99))),
                new Case("ID mark gone back", Damage.ID_MARK_BEHIND, (view, batch) -> header(view, 2, 0, batch)),
                new Case("wrong counts", Damage.WRONG_STATISTIC, (view, batch) -> header(view, 0, 5, batch)),
                deleting("no span", Damage.WRONG_PAGE, Keys.span(SECOND_RANGE)),
                deleting("no stored column", Damage.WRONG_PAGE, PackedSpan.columnKey(SECOND_RANGE, 0)),
                misplacing("stored column of another range", Keys.VERTEX, first -> PackedSpan.columnKey(first, 0)),
                misplacing("edges' column of another range", Keys.OUT, first -> PackedSpan.columnKey(first, 0)),
                misplacing("outgoing edges of another range", Keys.OUT, PackedSpan::headKey),
                misplacing("incoming edges of another range", Keys.IN, PackedSpan::headKey));
    }

    @Test
    void checksStoredEdgesWithoutLookingUpTheirRecords() {
        try (Keyspace keyspace = Graphs.keyspace(folder);
                KeyView view = keyspace.view()) {
            KeyView watched = new KeyView() {
                @Override
                public KeyValue find(byte[] key) {
                    assertThat(key[0]).isNotEqualTo(Keys.EDGE);
                    return view.find(key);
                }

                @Override
                public List<KeyValue> read(byte[] from, byte[] until, int limit) {
                    return view.read(from, until, limit);
                }

                @Override
                public void close() {}
            };
            assertThat(GraphCheck.run(watched, () -> false).isClean()).isTrue();
        }
    }

    static Stream<Case> lostTruth() {
        return Stream.of(
                deleting("no end point", Damage.MISSING_END_POINT, SECOND_RANGE),
                adding("empty record", Damage.UNREADABLE, Keys.record(ElementKind.EDGE, 3)),
                new Case(
                        "duplicate key",
                        Damage.DUPLICATE_KEY,
                        (view, batch) -> batch.put(
                                SECOND_RANGE, RecordCodec.encode(new VertexRecord(4, 1, IntList.of(0), key(5))))));
    }

    @ParameterizedTest
    @MethodSource("derivedDamage")
    void findsAndMends(Case damage) {
        inflict(damage);
        try (GraphStore store = Graphs.reopen(folder, cache)) {
            assertThat(check(store).damage()).containsKey(damage.expected);
            assertThat(repair(store, Integer.MAX_VALUE).mended()).isPositive();
            assertSound(store);
            grow(store);
            store.storePages(Duration.ofMinutes(1));
        }
        try (GraphStore store = Graphs.reopen(folder, cache)) {
            assertSound(store);
        }
    }

    @ParameterizedTest
    @MethodSource("lostTruth")
    void reportsWhatNoRepairCanMend(Case damage) {
        inflict(damage);
        try (GraphStore store = Graphs.reopen(folder, cache)) {
            assertThat(check(store).damage()).containsKey(damage.expected);
            repair(store, Integer.MAX_VALUE);
            assertThat(check(store).damage()).containsKey(damage.expected);
            assertThat(damage.expected.repairable()).isFalse();
        }
    }

    @Test
    void overwritesNoElementWhileTheIdMarkIsBehind() {
        inflict(new Case("ID mark gone back", Damage.ID_MARK_BEHIND, (view, batch) -> header(view, 2, 0, batch)));
        try (GraphStore store = Graphs.reopen(folder, cache)) {
            grow(store);
            assertSound(store);
        }
    }

    @Test
    void resumesAfterReopeningWithCommitsBetweenItsSteps() {
        derivedDamage()
                .filter(damage -> List.of("no incoming key", "stale label entry", "wrong counts")
                        .contains(damage.name))
                .forEach(this::inflict);
        try (GraphStore store = Graphs.reopen(folder, cache)) {
            assertThat(repair(store, 3).mended()).isEqualTo(1);
        }
        try (GraphStore store = Graphs.reopen(folder, cache);
                Repair repair = store.repair("job")) {
            RepairProgress progress = repair.step();
            assertThat(progress.phase()).isEqualTo(2);
            for (int step = 0; !progress.isDone(); step++) {
                if (step % 8 == 0 || progress.phase() == Repair.PHASES - 1) {
                    grow(store);
                }
                progress = repair.step();
            }
            assertSound(store);
        }
    }

    private void grow(GraphStore store) {
        try (Transaction transaction = store.begin()) {
            PropertyMap key = key(model.vertices.size() + 2);
            long id = transaction.createVertex(IntList.of(0), key);
            if (!model.vertices.isEmpty()) {
                PropertyMap weight = key(model.vertices.lastKey());
                EdgeRef edge = transaction.createEdge(0, model.vertices.lastKey(), id, weight);
                model.edges.put(edge.id(), new EdgeRecord(edge.id(), 1, 0, edge.source(), id, weight));
            }
            assertThat(model.vertices.put(id, new VertexRecord(id, 1, IntList.of(0), key)))
                    .isNull();
            Graphs.commit(store, transaction);
        }
    }

    private void inflict(Case damage) {
        try (Keyspace keyspace = Graphs.keyspace(folder);
                KeyView view = keyspace.view()) {
            KeyBatch batch = new KeyBatch();
            damage.damage.accept(view, batch);
            keyspace.write(batch);
        }
    }

    private void assertSound(GraphStore store) {
        assertThat(check(store).examples()).isEmpty();
        try (Snapshot snapshot = store.acquire()) {
            model.check(snapshot.reader(), new Random(1));
        }
    }

    private static RepairProgress repair(GraphStore store, int maxSteps) {
        try (Repair repair = store.repair("job")) {
            RepairProgress progress = repair.step();
            for (int steps = 1; steps < maxSteps && !progress.isDone(); steps++) {
                progress = repair.step();
            }
            return progress;
        }
    }

    private static CheckReport check(GraphStore store) {
        try (Snapshot snapshot = store.acquire()) {
            return GraphCheck.run(snapshot.view(), () -> false);
        }
    }

    private static Case deleting(String name, Damage expected, byte[] key) {
        return new Case(name, expected, (view, batch) -> batch.delete(key));
    }

    private static Case misplacing(String name, byte family, UnaryOperator<byte[]> pageOfSpan) {
        return new Case(
                name,
                Damage.WRONG_PAGE,
                (view, batch) -> batch.put(
                        pageOfSpan.apply(Keys.numbered(family, 4)),
                        view.find(pageOfSpan.apply(Keys.numbered(family, 8))).value()));
    }

    private static Case adding(String name, Damage expected, byte[] key) {
        return new Case(name, expected, (view, batch) -> batch.put(key, new byte[0]));
    }

    private static byte[] entry(KeyView view, long value) {
        return IndexKeys.entry(
                HeaderCodec.read(view).schema().index("key"), new VertexRecord(4, 1, IntList.of(0), key(value)));
    }

    private static void header(KeyView view, long idsBack, long extraEdges, KeyBatch batch) {
        GraphHeader old = HeaderCodec.read(view);
        long edges = old.edges().total() + extraEdges;
        HeaderCodec.write(
                old,
                new GraphHeader(
                        old.geometry(),
                        old.schema(),
                        old.sequence(),
                        old.nextVertexId() - idsBack,
                        old.nextEdgeId(),
                        old.vertices(),
                        new ElementCounts(edges, new long[] {edges})),
                batch);
    }

    private static PropertyMap key(long value) {
        return PropertyMap.EMPTY.with(0, value);
    }
}
