package dev.pergola.storage.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.value.Blob;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequestMarkersTest {
    private static final Blob DIGEST = new Blob(new byte[] {1, 2});

    @TempDir
    Path folder;

    @BeforeEach
    void createGraph() {
        Graphs.create(folder, new PageCache(0), PageGeometry.TINY).close();
    }

    @Test
    void letsOneOfTwoRequestsWithAnIdCommit() {
        try (GraphStore store = openAt("2024-01-01T00:00:00Z");
                Transaction late = store.begin()) {
            assertThat(late.findRequest("a")).isNull();
            late.markRequest("a", DIGEST, "late");
            mark(store, "a");
            assertThatThrownBy(() -> Graphs.commit(store, late)).hasMessageContaining("Run the transaction again");
            assertThat(find(store, "a")).isEqualTo(new RequestMarker(DIGEST, List.of("a"), 3));
        }
    }

    @Test
    void keepsAMarkerForADayAndThenLetsALaterRequestRemoveIt() {
        try (GraphStore store = openAt("2024-01-01T00:00:00Z")) {
            mark(store, "old");
        }
        try (GraphStore store = openAt("2024-01-01T23:59:59Z")) {
            mark(store, "young");
            assertThat(find(store, "old")).isNotNull();
        }
        try (GraphStore store = openAt("2024-01-02T00:00:01Z")) {
            mark(store, "new");
            assertThat(find(store, "old")).isNull();
            assertThat(find(store, "young")).isNotNull();
        }
    }

    private GraphStore openAt(String time) {
        Clock clock = Clock.fixed(Instant.parse(time), ZoneOffset.UTC);
        return GraphStore.open(Graphs.keyspace(folder), new PageCache(0), PageGeometry.TINY, clock);
    }

    private static void mark(GraphStore store, String id) {
        try (Transaction transaction = store.begin()) {
            assertThat(transaction.findRequest(id)).isNull();
            transaction.markRequest(id, DIGEST, List.of(id));
            Graphs.commit(store, transaction);
        }
    }

    private static RequestMarker find(GraphStore store, String id) {
        try (Transaction transaction = store.begin()) {
            return transaction.findRequest(id);
        }
    }
}
