package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.BatchResult;
import dev.pergola.Graph;
import dev.pergola.QueryOptions;
import dev.pergola.Transaction;
import dev.pergola.read.Edges;
import dev.pergola.read.Read;
import dev.pergola.read.Where;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.Vertex;
import dev.pergola.write.Batch;
import dev.pergola.write.Patch;
import dev.pergola.write.Ref;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class TypedWritesTest {
    @TempDir
    Path folder;

    private Fixture fixture;
    private Graph graph;

    @BeforeEach
    void open() {
        fixture = new Fixture(folder);
        graph = fixture.db.graph("main");
    }

    @AfterEach
    void close() {
        fixture.assertSound();
        assertThat(fixture.inside().pins().size()).isZero();
        fixture.close();
    }

    @Test
    void createsUpdatesAndDeletesWithNamesThatAreNoSyntax() {
        String odd = "`) DELETE n --";
        Vertex made = graph.createVertex(List.of("A", odd), Map.of(odd, odd, "n", 1, "keep", true));
        long id = made.id();
        Edge loop = graph.createEdge(id, odd, id, Map.of("n", 1));

        assertThat(graph.list(Read.vertices(odd).where(Where.equal(odd, odd)))).containsExactly(made);
        assertThat(graph.updateVertex(
                        id,
                        1,
                        Patch.of("n", 2)
                                .remove(odd)
                                .removeLabel(odd)
                                .addLabel("B")
                                .addLabel("A")))
                .isEqualTo(new Vertex(id, List.of("A", "B"), Map.of("n", 2L, "keep", true), 2))
                .isEqualTo(graph.execute("MATCH (n:B) RETURN n").single().getVertex(0));
        assertThat(graph.updateEdge(loop.id(), Patch.replacing(Map.of("m", 1.5))))
                .isEqualTo(new Edge(loop.id(), odd, id, id, Map.of("m", 1.5), 2));
        assertFails("invalid_argument", () -> graph.updateEdge(loop.id(), Patch.NONE.addLabel("A")));
        assertFails("type_error", () -> graph.updateVertex(id, Patch.of("n", new Object())));
        assertFails("vertex_has_edges", () -> graph.deleteVertex(id));
        assertFails("version_conflict", () -> graph.detachDeleteVertex(id, 1));
        assertFails("version_conflict", () -> graph.deleteEdge(loop.id(), 0));
        assertThat(graph.detachDeleteVertex(id, 2)).isEqualTo(new ChangeCounts(0, 0, 1, 0, 0, 1));
        assertFails("graph_not_found", () -> fixture.db.graph("missing").vertex(1));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, -1, 2, Long.MAX_VALUE, Long.MIN_VALUE})
    void anIdThatNoElementHasIsNotFound(long id) {
        long vertex = graph.createVertex("A", Map.of()).id();
        graph.createEdge(vertex, "TO", vertex, Map.of());

        assertThat(graph.vertex(id)).isEmpty();
        assertThat(graph.edge(id)).isEmpty();
        assertThat(graph.list(Read.breadthFirst(id, Edges.both(), 2))).isEmpty();
        assertFails("vertex_not_found", () -> graph.updateVertex(id, Patch.NONE));
        assertFails("vertex_not_found", () -> graph.createEdge(vertex, "TO", id, Map.of()));
        assertFails("edge_not_found", () -> graph.deleteEdge(id));
    }

    @Test
    void anUpsertCreatesOnceAndThenChangesOnlyWhatDiffers() {
        Vertex made = graph.upsertVertex("A", Map.of("k", 1), Map.of("n", 1));
        long id = made.id();

        assertThat(graph.upsertVertex("A", Map.of("k", 1.0), Map.of("n", 1))).isEqualTo(made);
        assertThat(graph.upsertVertex("A", Map.of("k", 1), Map.of("m", 2)))
                .isEqualTo(new Vertex(id, List.of("A"), Map.of("k", 1L, "n", 1L, "m", 2L), 2));
        Edge edge = graph.upsertEdge(id, "TO", id, Map.of(), Map.of("n", 1));
        assertThat(graph.upsertEdge(id, "TO", id, Map.of(), Map.of("n", 2)).id())
                .isEqualTo(edge.id());
        assertThat(graph.upsertEdge(id, "TO", id, Map.of("n", 3), Map.of()).id())
                .isNotEqualTo(edge.id());
        assertFails("invalid_argument", () -> graph.upsertEdge(id, "TO", id, Map.of(), Map.of()));
        assertFails("invalid_argument", () -> graph.upsertVertex("A", Map.of(), Map.of()));
        assertFails("invalid_argument", () -> graph.upsertVertex("A", Map.of("k", 1), Map.of("k", 2)));
        assertFails("invalid_argument", () -> graph.upsertVertex("A", Collections.singletonMap("k", null), Map.of()));
    }

    @Test
    void anUpsertTakesAKeyOfAKindThatItsPropertyHasNeverHeld() {
        long number = graph.createVertex("A", Map.of("k", 1)).id();
        graph.createEdge(number, "TO", number, Map.of("k", 1));

        Vertex text = graph.upsertVertex("B", Map.of("k", "one"), Map.of());
        Edge edge = graph.upsertEdge(number, "TO", number, Map.of("k", true), Map.of());

        assertThat(graph.upsertVertex("B", Map.of("k", "one"), Map.of())).isEqualTo(text);
        assertThat(graph.upsertEdge(number, "TO", number, Map.of("k", true), Map.of()))
                .isEqualTo(edge);
        assertThat(graph.count(Read.edges())).isEqualTo(2);
    }

    @Test
    void aBatchSeesItsEarlierWritesAndIsAppliedWholeOrNotAtAll() {
        Batch batch = new Batch().returningElements();
        Ref a = batch.upsertVertex("A", Map.of("k", 1), Map.of());
        Ref again = batch.upsertVertex("A", Map.of("k", 1), Map.of("n", 1));
        Ref b = batch.createVertex("B", Map.of());
        Ref edge = batch.createEdge(a, "TO", b, Map.of());
        batch.updateEdge(edge, Patch.of("n", 2));

        BatchResult result = graph.applyAsync(batch).toCompletableFuture().join();
        assertThat(result.id(again)).isEqualTo(result.id(a));
        assertThat(result.changes()).isEqualTo(new ChangeCounts(2, 0, 0, 1, 0, 0));
        assertThat(graph.edge(result.id(edge)))
                .hasValue(new Edge(
                        result.id(edge), "TO", result.id(a), result.vertex(b).id(), Map.of("n", 2L), 1));

        batch.deleteVertex(edge);
        assertThat(assertFails("invalid_argument", () -> graph.apply(batch))).hasMessageContaining("Write 6 of 6");
        assertThat(graph.count(Read.vertices())).isEqualTo(2);
        Batch other = new Batch();
        other.createVertex("A", Map.of());
        assertThatThrownBy(() -> other.deleteVertex(a)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void anExceptionOrAFailedCallRollsATransactionBack() {
        RuntimeException own = new IllegalStateException();
        AtomicReference<Transaction> escaped = new AtomicReference<>();

        assertThatThrownBy(() -> graph.transaction(tx -> {
                    escaped.set(tx);
                    tx.createVertex("A", Map.of());
                    tx.afterCommit(sequence -> graph.createVertex("A", Map.of()));
                    throw own;
                }))
                .isSameAs(own);
        assertFails("invalid_transaction_state", () -> escaped.get().createVertex("A", Map.of()));
        assertFails(
                "invalid_transaction_state",
                () -> graph.transaction(tx -> {
                    tx.createVertex("A", Map.of());
                    assertFails("vertex_not_found", () -> tx.deleteVertex(99));
                }));
        assertFails("invalid_transaction_state", () -> graph.transaction(tx -> tx.execute("INSERT (); COMMIT")));
        assertThat(graph.count(Read.vertices())).isZero();
    }

    @Test
    void theThirdRunOfABodyHoldsTheTurnAndSoCannotLose() {
        long id = graph.createVertex("A", Map.of("n", 0)).id();
        List<CompletableFuture<?>> rivals = new ArrayList<>();

        long seen = graph.transaction(tx -> {
            long version = tx.vertex(id).orElseThrow().version();
            rivals.add(fixture.start("MATCH (a:A) SET a.n = a.n + 1", QueryOptions.DEFAULT));
            if (rivals.size() < 3) {
                rivals.get(rivals.size() - 1).join();
            } else {
                assertThatThrownBy(() -> rivals.get(2).get(100, TimeUnit.MILLISECONDS))
                        .isInstanceOf(TimeoutException.class);
            }
            tx.updateVertex(id, Patch.of("n", 100));
            return version;
        });
        rivals.get(2).join();
        assertThat(seen).isEqualTo(3);
        assertThat(graph.vertex(id).orElseThrow().properties()).containsEntry("n", 101L);
    }

    @Test
    void aBodyThatStallsWithTheTurnLosesItAtItsTimeout() {
        long id = graph.createVertex("A", Map.of()).id();
        AtomicInteger runs = new AtomicInteger();

        assertFails(
                "timeout",
                () -> graph.with(Fixture.within(500)).transaction(tx -> {
                    tx.updateVertex(id, Patch.of("lost", true));
                    graph.updateVertex(id, Patch.of("run", runs.incrementAndGet()));
                }));
        assertThat(graph.vertex(id).orElseThrow().properties()).isEqualTo(Map.of("run", (long) runs.get()));
    }

    @Test
    void aWrongVersionIsTheCallersAndIsNotRetried() {
        long id = graph.createVertex("A", Map.of()).id();
        AtomicInteger runs = new AtomicInteger();

        assertFails(
                "version_conflict",
                () -> graph.transaction(tx -> tx.updateVertex(id, 7, Patch.of("n", runs.incrementAndGet()))));
        assertThat(runs).hasValue(1);
    }

    @Test
    void idsNeverGoBackAfterDeletingAndReopening() {
        long last = 0;
        long lastEdge = 0;
        for (int opening = 0; opening < 3; opening++) {
            long vertex = graph.createVertex("A", Map.of()).id();
            long edge = graph.createEdge(vertex, "TO", vertex, Map.of()).id();
            assertThat(vertex).isGreaterThan(last);
            assertThat(edge).isGreaterThan(lastEdge);
            graph.detachDeleteVertex(vertex);
            last = vertex;
            lastEdge = edge;
            fixture.close();
            open();
        }
    }

    @Test
    void aTransactionPastItsLimitIsRefusedBeforeAnythingIsWritten() {
        long sequence = graph.execute("INSERT ()").summary().sequence();
        Batch large = new Batch();
        large.createVertex("Small", Map.of());
        large.createVertex("Large", Map.of("bytes", new byte[17 << 20]));
        String text = "START TRANSACTION; INSERT (); FOR a IN $n FOR b IN $n INSERT (); COMMIT";

        assertThat(assertFails("limit_exceeded", () -> graph.execute(text, Map.of("n", Fixture.numbers(500)))))
                .hasMessageContaining("250,000");

        assertFails("limit_exceeded", () -> graph.apply(large));
        assertThat(graph.execute("DESCRIBE GRAPH").summary().sequence()).isEqualTo(sequence);
        assertThat(graph.count(Read.vertices())).isOne();
    }
}
