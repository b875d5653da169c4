package dev.pergola.storage.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.storage.check.GraphCheck;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.span.Family;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryTest {
    private static final class Account implements MemoryAccount {
        private static final long LIMIT = 100_000;
        private long held;

        @Override
        public void charge(long bytes) {
            if (held + bytes > LIMIT) {
                throw new CodedException(ErrorCode.BUDGET_EXCEEDED, "too much");
            }
            held += bytes;
        }

        @Override
        public void close() {
            held = 0;
        }
    }

    @Test
    void aTransactionPaysForWhatItHoldsAndNotForEachChange(@TempDir Path folder) {
        Account account = new Account();
        try (GraphStore store = Graphs.create(folder, new PageCache(1 << 20), PageGeometry.DEFAULT);
                Transaction transaction = store.begin(account)) {
            long vertex = transaction.createVertex(IntList.of(0), text(0, 10_000));
            long once = account.held;
            for (int i = 0; i < 100; i++) {
                transaction.updateVertex(vertex, IntList.of(0), text(0, 10_000));
            }
            assertThat(account.held).isEqualTo(once).isGreaterThan(20_000);

            assertThatThrownBy(() -> transaction.updateVertex(vertex, IntList.of(0), text(0, 100_000)))
                    .hasMessage("too much");
            assertThat(transaction.currentVertex(vertex).properties()).isEqualTo(text(0, 10_000));

            assertThatThrownBy(() -> {
                        for (long absent = 1000; absent < 100_000; absent++) {
                            transaction.reader().vertex(absent);
                        }
                    })
                    .hasMessage("too much");
        }
        assertThat(account.held).isZero();
    }

    @Test
    void deltasTakeTheirRoomFromPagesUntilTheyAreFolded(@TempDir Path folder) {
        PageCache cache = new PageCache(1 << 20);
        try (GraphStore store = Graphs.create(folder, cache, new PageGeometry(64, 64, 64))) {
            insert(store, 3000);
            store.storePages(Duration.ofMinutes(1));
            assertThat(cache.bytes()).isGreaterThan(3 << 18);

            insert(store, 3000);
            assertThat(cache.bytes()).isLessThanOrEqualTo(1 << 19);

            store.storePages(Duration.ofMinutes(1));
            insert(store, 3000);
            store.storePages(Duration.ofMinutes(1));
            assertThat(cache.bytes()).isGreaterThan(3 << 18);
        }
    }

    @Test
    void heavyEdgesAreCutIntoLightPagesThatDoNotCrumbleAsTheyGrow(@TempDir Path folder) {
        try (GraphStore store = Graphs.create(folder, new PageCache(1 << 20), new PageGeometry(64, 256, 64))) {
            long hub;
            try (Transaction transaction = store.begin()) {
                hub = transaction.createVertex(IntList.of(0), PropertyMap.EMPTY);
                for (int i = 0; i < 220; i++) {
                    transaction.createEdge(1, hub, hub, text(i, 290));
                }
                Graphs.commit(store, transaction);
            }
            store.storePages(Duration.ofMinutes(1));
            assertThat(outgoingSpans(store)).isEqualTo(3);

            for (int i = 0; i < 20; i++) {
                try (Transaction transaction = store.begin()) {
                    transaction.createEdge(0, hub, hub, text(i, 290));
                    Graphs.commit(store, transaction);
                }
                store.storePages(Duration.ofMinutes(1));
            }
            assertThat(outgoingSpans(store)).isEqualTo(3);
            try (Snapshot snapshot = store.acquire()) {
                assertThat(GraphCheck.run(snapshot.view(), () -> false).examples())
                        .isEmpty();
            }
        }
    }

    @Test
    void oneEdgeWithManyPropertiesDoesNotWidenTheRowsOfAllOthers(@TempDir Path folder) {
        try (GraphStore store = Graphs.create(folder, new PageCache(1 << 20), new PageGeometry(64, 256, 64))) {
            long hub;
            try (Transaction transaction = store.begin()) {
                hub = transaction.createVertex(IntList.of(0), PropertyMap.EMPTY);
                for (int i = 0; i < 200; i++) {
                    transaction.createEdge(1, hub, hub, PropertyMap.EMPTY);
                }
                Graphs.commit(store, transaction);
            }
            store.storePages(Duration.ofMinutes(1));
            try (Transaction transaction = store.begin()) {
                List<String> names =
                        IntStream.range(0, 1000).mapToObj(i -> "p" + i).toList();
                transaction.declareNames(transaction.reader().schema().withProperties(names));
                transaction.createEdge(
                        0, hub, hub, PropertyMap.of(IntStream.range(0, 1000).toArray(), names.toArray()));
                Graphs.commit(store, transaction);
            }
            store.storePages(Duration.ofMinutes(1));

            assertThat(outgoingSpans(store)).isEqualTo(2);
            try (Snapshot snapshot = store.acquire()) {
                assertThat(GraphCheck.run(snapshot.view(), () -> false).examples())
                        .isEmpty();
            }
        }
    }

    private static int outgoingSpans(GraphStore store) {
        try (Snapshot snapshot = store.acquire()) {
            return snapshot.version().spans().group(Family.OUT, 0).length;
        }
    }

    private static void insert(GraphStore store, int count) {
        try (Transaction transaction = store.begin()) {
            for (int i = 0; i < count; i++) {
                transaction.createVertex(IntList.of(0), text(i, 280));
            }
            Graphs.commit(store, transaction);
        }
    }

    private static PropertyMap text(int number, int length) {
        return PropertyMap.of(new int[] {0}, new Object[] {number + "x".repeat(length)});
    }
}
