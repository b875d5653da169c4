package dev.pergola.storage.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatisticsTest {
    private static final int ANY = GraphReader.ANY_LABEL;

    @TempDir
    Path folder;

    private final PageCache cache = new PageCache(1 << 26);

    @Test
    void estimatesValuesAndDegreesAndKeepsThemAcrossARestart() {
        GraphStatistics sampled;
        try (GraphStore store = Graphs.create(folder, cache, PageGeometry.DEFAULT)) {
            addPeople(store, 4000);
            sampled = statisticsOnceIdle(store);
        }
        Map<Integer, GraphStatistics.Property> properties =
                sampled.vertexLabels().get(0).properties();
        assertThat(properties.get(0).distinct()).isCloseTo(4000, withinPercentage(10));
        assertThat((Long) properties.get(0).quantiles().get(12)).isCloseTo(2000, withinPercentage(15));
        assertThat(properties.get(1).distinct()).isEqualTo(10);
        assertThat(properties.get(1).present()).isCloseTo(1000, withinPercentage(25));

        Map<List<Integer>, GraphStatistics.Connection> connections = new HashMap<>();
        sampled.edgeLabels()
                .get(0)
                .connections()
                .forEach(each -> connections.put(List.of(each.source(), each.target()), each));
        assertThat(connections.get(List.of(ANY, ANY)).edges()).isCloseTo(8000, withinPercentage(1));
        assertThat(connections.get(List.of(0, 0)).byTargetDegree().size()).isEqualTo(1);
        // The hub's 4,000 edges lie between 2^11 and 2^12, and each comes from a vertex with two.
        assertThat(connections.get(List.of(0, 1)).byTargetDegree().getLong(11)).isCloseTo(4000, withinPercentage(15));
        assertThat(connections.get(List.of(0, 1)).bySourceDegree().getLong(1)).isCloseTo(4000, withinPercentage(15));

        try (GraphStore store = Graphs.reopen(folder, cache);
                Snapshot snapshot = store.acquire()) {
            assertThat(snapshot.reader().statistics()).isEqualTo(sampled);
        }
    }

    @Test
    void samplesAgainOnlyAfterAGoodPartHasChanged() {
        try (GraphStore store = Graphs.create(folder, cache, PageGeometry.DEFAULT)) {
            addPeople(store, 1000);
            GraphStatistics first = statisticsOnceIdle(store);
            addPeople(store, 20);
            assertThat(statisticsOnceIdle(store)).isSameAs(first);
            addPeople(store, 500);
            assertThat(statisticsOnceIdle(store).vertexLabels().get(0).count()).isEqualTo(1520);
        }
    }

    @Test
    void scansTheEdgesOfALabelWithATransactionsOwnChanges() {
        try (GraphStore store = Graphs.create(folder, cache, PageGeometry.TINY)) {
            addPeople(store, 2);
            try (Transaction transaction = store.begin()) {
                transaction.deleteEdge(transaction.reader().edge(2).ref());
                transaction.updateEdge(transaction.reader().edge(3).ref(), PropertyMap.EMPTY.with(0, 1L));
                EdgeRecord first = transaction.reader().edge(1);
                transaction.createEdge(1, first.source(), first.target(), PropertyMap.EMPTY);
                transaction.createEdge(0, first.source(), first.target(), PropertyMap.EMPTY);
                ValueVector ids = new ValueVector();
                IdCursor cursor = transaction.reader().scanEdges(0);
                while (cursor.appendNext(ids, 2)) {
                    // Two at a time.
                }
                assertThat(Arrays.copyOf(ids.bits(), ids.size())).containsExactlyInAnyOrder(1, 3, 4, 6);
            }
        }
    }

    /** Each person has an edge to a new hub, and one to itself. Every fourth has one of ten values of p1. */
    private static void addPeople(GraphStore store, int count) {
        try (Transaction transaction = store.begin()) {
            long hub = transaction.createVertex(IntList.of(1), PropertyMap.EMPTY);
            for (long i = 0; i < count; i++) {
                PropertyMap properties = PropertyMap.EMPTY.with(0, i).with(1, i % 4 == 0 ? "v" + i / 4 % 10 : null);
                long person = transaction.createVertex(IntList.of(0), properties);
                transaction.createEdge(0, person, hub, PropertyMap.EMPTY);
                transaction.createEdge(0, person, person, PropertyMap.EMPTY);
            }
            Graphs.commit(store, transaction);
        }
    }

    private static GraphStatistics statisticsOnceIdle(GraphStore store) {
        for (FoldTask task = store.nextFold(true); task != null; task = store.nextFold(true)) {
            task.run();
            store.install(task);
        }
        try (Snapshot snapshot = store.acquire()) {
            return snapshot.reader().statistics();
        }
    }
}
