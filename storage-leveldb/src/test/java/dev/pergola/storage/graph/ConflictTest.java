package dev.pergola.storage.graph;

import static dev.pergola.storage.access.GraphReader.ANY_LABEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.value.EdgeRef;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Transactions that start from one snapshot, committed in one group or one after the other. */
class ConflictTest {
    private static final String OK = "committed";
    private static final String CONFLICT = "version_conflict";

    private GraphStore store;
    private long first;
    private long second;
    private long loner;
    private EdgeRef edge;

    @BeforeEach
    void createGraph(@TempDir Path folder) {
        store = Graphs.create(folder, new PageCache(1 << 20), PageGeometry.TINY);
        try (Transaction transaction = store.begin()) {
            first = transaction.createVertex(IntList.of(0), key(1L));
            second = transaction.createVertex(IntList.of(0), key(2L));
            loner = transaction.createVertex(IntList.of(1), PropertyMap.EMPTY);
            edge = transaction.createEdge(0, first, second, key(1L));
            Graphs.commit(store, transaction);
        }
        Graphs.build(store, Graphs.index("key", ElementKind.VERTEX, 0, 0, true));
    }

    @AfterEach
    void close() {
        store.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void commitsChangesToDifferentElements(boolean grouped) {
        assertThat(race(
                        grouped,
                        List.of(setKey(first, 7L), setKey(second, 8L), link(first, second), link(first, second))))
                .containsOnly(OK);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rejectsOnlyTheLoserOfAnElementOrAKey(boolean grouped) {
        assertThat(race(grouped, List.of(setKey(first, 7L), setKey(first, 8L), insertKey(7.0), insertKey(1L))))
                .containsExactly(OK, CONFLICT, "unique_violation", OK);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void neverLeavesAnEdgeWithoutItsEnd(boolean grouped) {
        Consumer<Transaction> delete = transaction -> transaction.deleteVertex(loner);
        assertThat(race(grouped, grouped ? List.of(delete, link(first, loner)) : List.of(link(first, loner), delete)))
                .containsExactly(OK, CONFLICT);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rejectsWhatRestsOnAnAbsenceThatEnded(boolean grouped) {
        Consumer<Transaction> writer = insertKey(5L).andThen(link(second, loner));
        assertThat(race(
                        grouped,
                        List.of(
                                writer,
                                reading(graph ->
                                        graph.seek(graph.schema().index("key"), IndexSpan.equalTo(List.of(5L)))),
                                reading(graph ->
                                        graph.seek(graph.schema().index("key"), IndexSpan.equalTo(List.of(6L)))),
                                reading(graph -> graph.scanVertices(0, 0, graph.vertexIdLimit())),
                                reading(graph -> graph.scanVertices(1, 0, graph.vertexIdLimit())),
                                reading(graph -> graph.count(ElementKind.EDGE, ANY_LABEL)),
                                reading(graph -> graph.adjacency(Direction.IN).degree(loner, ANY_LABEL)),
                                reading(graph -> graph.adjacency(Direction.OUT).degree(loner, ANY_LABEL)))))
                .containsExactly(OK, CONFLICT, OK, CONFLICT, OK, CONFLICT, CONFLICT, OK);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rejectsWhatRestsOnAnEdgeThatChanged(boolean grouped) {
        assertThat(race(
                        grouped,
                        List.of(
                                transaction -> transaction.updateEdge(edge, key(9L)),
                                reading(graph -> graph.edgeProperty(edge, 0)),
                                reading(graph -> graph.adjacency(Direction.IN).degree(second, 0)),
                                reading(graph -> graph.count(ElementKind.EDGE, 0)))))
                .containsExactly(OK, CONFLICT, CONFLICT, OK);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rejectsASeekForTextThatAFirstDateTimeMayEqual(boolean grouped) {
        Consumer<Transaction> seek =
                reading(graph -> graph.seek(graph.schema().index("key"), IndexSpan.equalTo(List.of("1970-01-01"))));
        assertThat(race(grouped, List.of(insertKey(Instant.EPOCH), seek))).containsExactly(OK, CONFLICT);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void givesNoTwoNewNamesOneId(boolean grouped) {
        Consumer<Transaction> missing = reading(graph -> {}).andThen(Transaction::missedName);
        assertThat(race(grouped, List.of(newLabel("X"), newLabel("Y"), missing, insertKey(3L))))
                .containsExactly(OK, CONFLICT, CONFLICT, OK);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void refusesToDeleteAVertexThatHasEdges(boolean source) {
        try (Transaction transaction = store.begin()) {
            transaction.deleteVertex(source ? first : second);
            assertThatThrownBy(transaction::propose).hasMessageContaining("DETACH DELETE");
        }
    }

    private List<String> race(boolean grouped, List<Consumer<Transaction>> bodies) {
        List<Transaction> transactions =
                bodies.stream().map(body -> store.begin()).toList();
        List<Proposal> proposals = new ArrayList<>();
        for (int i = 0; i < bodies.size(); i++) {
            bodies.get(i).accept(transactions.get(i));
            proposals.add(transactions.get(i).propose());
        }
        List<CommitOutcome> outcomes = new ArrayList<>();
        (grouped ? List.of(proposals) : proposals.stream().map(List::of).toList())
                .forEach(group -> outcomes.addAll(store.commit(group)));
        transactions.forEach(Transaction::close);
        return outcomes.stream()
                .map(outcome -> outcome instanceof CommitOutcome.Rejected rejected
                        ? rejected.error().code().text()
                        : OK)
                .toList();
    }

    /** A read, and then a write that nobody else depends on. */
    private static Consumer<Transaction> reading(Consumer<GraphReader> read) {
        return transaction -> {
            read.accept(transaction.reader());
            transaction.createVertex(IntList.of(2), PropertyMap.EMPTY);
        };
    }

    private static Consumer<Transaction> newLabel(String name) {
        return transaction -> {
            transaction.declareNames(transaction.reader().schema().withLabels(ElementKind.VERTEX, List.of(name)));
            transaction.createVertex(IntList.of(3), PropertyMap.EMPTY);
        };
    }

    private static Consumer<Transaction> setKey(long vertex, Object value) {
        return transaction -> transaction.updateVertex(vertex, IntList.of(0), key(value));
    }

    private static Consumer<Transaction> insertKey(Object value) {
        return transaction -> transaction.createVertex(IntList.of(0), key(value));
    }

    private static Consumer<Transaction> link(long source, long target) {
        return transaction -> transaction.createEdge(0, source, target, PropertyMap.EMPTY);
    }

    private static PropertyMap key(Object value) {
        return PropertyMap.EMPTY.with(0, value);
    }
}
