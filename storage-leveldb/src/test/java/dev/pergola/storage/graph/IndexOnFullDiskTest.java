package dev.pergola.storage.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.storage.check.GraphCheck;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.page.PageCache;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndexOnFullDiskTest {
    private static final IndexRequest INDEX = Graphs.index("by_p0", ElementKind.VERTEX, 0, 0, true);

    /** A real keyspace whose disk is full after so many writes. */
    private record Filling(Keyspace real, AtomicLong writesLeft) implements Keyspace {
        @Override
        public void write(KeyBatch batch) {
            if (writesLeft.getAndDecrement() <= 0) {
                throw new CodedException(ErrorCode.DISK_FULL, "The disk is full.");
            }
            real.write(batch);
        }

        @Override
        public KeyView view() {
            return real.view();
        }

        @Override
        public void checkpoint() {
            real.checkpoint();
        }

        @Override
        public void compact() {
            real.compact();
        }

        @Override
        public void verifyFiles() {
            real.verifyFiles();
        }

        @Override
        public void close() {
            real.close();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aBuildThatFailsAtAnyWriteLeavesNeitherItsNameNorItsConstraint(int writes, @TempDir Path folder) {
        PageCache cache = new PageCache(1 << 20);
        Graphs.create(folder, cache, PageGeometry.DEFAULT).close();
        AtomicLong writesLeft = new AtomicLong(1);
        try (GraphStore store =
                GraphStore.open(new Filling(Graphs.keyspace(folder), writesLeft), cache, PageGeometry.DEFAULT)) {
            addTheSameVertex(store);
            writesLeft.set(writes);
            assertThatThrownBy(() -> Graphs.build(store, INDEX)).hasMessage("The disk is full.");

            writesLeft.set(Long.MAX_VALUE);
            addTheSameVertex(store);
            Graphs.build(store, Graphs.index(INDEX.name(), ElementKind.VERTEX, 0, 0, false));
            try (Snapshot snapshot = store.acquire()) {
                assertThat(snapshot.header().schema().indexes()).hasSize(1);
                assertThat(GraphCheck.run(snapshot.view(), () -> false).examples())
                        .isEmpty();
            }
        }
    }

    @Test
    void aBuildThatTheProcessDidNotFinishConstrainsNoTransaction(@TempDir Path folder) {
        PageCache cache = new PageCache(1 << 20);
        try (GraphStore store = Graphs.create(folder, cache, PageGeometry.DEFAULT)) {
            addTheSameVertex(store);
            assertThat(Graphs.declare(store, INDEX).step()).isFalse();
        }
        try (GraphStore store = Graphs.reopen(folder, cache)) {
            addTheSameVertex(store);
            try (Snapshot snapshot = store.acquire()) {
                assertThat(snapshot.header().schema().indexes()).isEmpty();
                assertThat(snapshot.reader().count(ElementKind.VERTEX, 0)).isEqualTo(2);
            }
        }
    }

    /** It reads its own change, as a statement that returns the vertex does. */
    private static void addTheSameVertex(GraphStore store) {
        try (Transaction transaction = store.begin()) {
            transaction.createVertex(IntList.of(0), PropertyMap.EMPTY.with(0, 7L));
            transaction.reader();
            Graphs.commit(store, transaction);
        }
    }
}
