package dev.pergola.storage.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.span.Delta;
import dev.pergola.storage.span.Family;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntList;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class FoldScheduleTest {
    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void foldsAShortDeltaThoughTheWriterIsNeverIdle(@TempDir Path folder) {
        PageCache cache = new PageCache(1 << 20);
        try (GraphStore store = Graphs.create(folder, cache, PageGeometry.DEFAULT)) {
            addVertex(store);
            assertThat(cache.bytesSetAside()).isPositive();
            FoldTask task;
            while ((task = store.nextFold(false)) == null) {
                LockSupport.parkNanos(50_000_000);
            }
            task.run();
            store.install(task);
            assertThat(cache.bytesSetAside()).isZero();
            assertThat(task.folds).allMatch(fold -> fold.storedBytes() == 0);
        }
    }

    @Test
    void keepsFoldedPagesJustAsLongAsASnapshotReadsThem(@TempDir Path folder) {
        PageCache cache = new PageCache(1 << 20);
        try (GraphStore store = Graphs.create(folder, cache, PageGeometry.DEFAULT)) {
            long onePage = addAndFold(store, cache);
            Snapshot older = store.acquire();
            addVertex(store);
            Snapshot newer = store.acquire();
            long twoPages = addAndFold(store, cache);
            assertThat(twoPages).isGreaterThan(onePage * 3 / 2);
            assertThat(addAndFold(store, cache))
                    .as("with one that nobody reads")
                    .isLessThan(onePage * 5 / 2);
            older.close();
            assertThat(addAndFold(store, cache)).isGreaterThan(onePage * 3 / 2);
            newer.close();
            assertThat(addAndFold(store, cache)).isLessThan(onePage * 3 / 2);
        }
    }

    @Test
    void keepsNoLaterChangesForAnOldSnapshot(@TempDir Path folder) {
        try (GraphStore store = Graphs.create(folder, new PageCache(1 << 20), PageGeometry.DEFAULT);
                Snapshot older = store.acquire()) {
            addVertex(store);
            WeakReference<Delta> folded = firstDelta(store);
            store.storePages(Duration.ofMinutes(1));
            System.gc();
            assertThat(folded.get()).isNull();
            assertThat(older.header().vertices().total()).isZero();
        }
    }

    @Test
    void aTaskThatStoresNothingIsBoundedToo(@TempDir Path folder) {
        try (GraphStore store = Graphs.create(folder, new PageCache(256 << 20), PageGeometry.DEFAULT)) {
            try (Transaction transaction = store.begin()) {
                for (int i = 0; i < 10_000; i++) {
                    String text = i + "x".repeat(280);
                    transaction.createVertex(
                            IntList.of(0),
                            PropertyMap.of(new int[] {0, 1, 2, 3}, new Object[] {text, text, text, text}));
                }
                Graphs.commit(store, transaction);
            }
            Snapshot snapshot = store.acquire();
            List<byte[]> spans = new ArrayList<>();
            snapshot.version().spans().forEach(span -> spans.add(span.firstKey()));
            FoldTask task = new FoldTask(snapshot, spans, false);
            task.run();
            store.install(task);
            assertThat(task.folds).hasSizeBetween(2, spans.size() - 1);
        }
    }

    @Test
    void packsTheEdgeColumnsOfAnOutdatedSpanOnlyWhenManyAreRead(@TempDir Path folder) {
        PageCache cache = new PageCache(1 << 20);
        List<EdgeRef> edges = new ArrayList<>();
        try (GraphStore store = Graphs.create(folder, cache, PageGeometry.DEFAULT);
                Transaction transaction = store.begin()) {
            long vertex = transaction.createVertex(IntList.of(0), PropertyMap.EMPTY);
            for (long i = 0; i < 400; i++) {
                edges.add(transaction.createEdge(0, vertex, vertex, PropertyMap.EMPTY.with(0, i)));
            }
            Graphs.commit(store, transaction);
        }
        try (GraphStore store = Graphs.reopen(folder, cache);
                Snapshot snapshot = store.acquire()) {
            List<Long> cached = new ArrayList<>();
            AdjacencyCursor cursor = snapshot.reader().adjacency(Direction.OUT);
            cursor.open(edges.get(0).source(), 0);
            assertThat(cursor.nextRun()).isEqualTo(400);
            ValueVector values = new ValueVector();
            for (int i = 0; i < 400; i++) {
                cursor.appendProperty(0, i, 1, values);
                assertThat(values.get(i)).isEqualTo((long) i);
                cached.add(cache.bytes());
            }
            assertThat(cached.get(10)).isEqualTo(cached.get(0)).isLessThan(cached.get(60));
        }
    }

    private static WeakReference<Delta> firstDelta(GraphStore store) {
        try (Snapshot snapshot = store.acquire()) {
            Delta delta =
                    snapshot.version().spans().group(Family.VERTICES, 0)[0].delta();
            assertThat(delta.size()).isPositive();
            return new WeakReference<>(delta);
        }
    }

    private static long addAndFold(GraphStore store, PageCache cache) {
        addVertex(store);
        store.storePages(Duration.ofMinutes(1));
        return cache.bytes();
    }

    private static void addVertex(GraphStore store) {
        try (Transaction transaction = store.begin()) {
            transaction.createVertex(IntList.of(0), PropertyMap.EMPTY);
            Graphs.commit(store, transaction);
        }
    }
}
