package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Cursor;
import dev.pergola.Graph;
import dev.pergola.GraphWrites;
import dev.pergola.ReadSession;
import dev.pergola.read.Edges;
import dev.pergola.read.Neighbour;
import dev.pergola.read.PathMode;
import dev.pergola.read.Read;
import dev.pergola.read.Where;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.Vertex;
import dev.pergola.write.Batch;
import dev.pergola.write.Patch;
import dev.pergola.write.Ref;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a reader sees of each kind of change that commits, on another thread, while it reads. */
@Timeout(60)
class VisibilityTest {
    private static final int MANY = 6000;

    private Fixture fixture;
    private Graph graph;
    private long root;

    @BeforeEach
    void open(@TempDir Path folder) {
        fixture = new Fixture(folder);
        graph = fixture.db.graph();
        graph.execute("CREATE INDEX colour ON VERTEX Node (colour)");
        root = graph.createVertex("Node", Map.of("colour", "red")).id();
    }

    @AfterEach
    void checkTheGraph() throws Exception {
        fixture.assertSound();
        fixture.awaitNothingHeld();
        fixture.close();
    }

    @Test
    void newElementsAreSeenOnlyByLaterReaders() {
        try (ReadSession before = graph.readSession()) {
            long child = graph.transactionAsync(tx -> childOf(root, tx), Background.UNBOUNDED)
                    .toCompletableFuture()
                    .join();

            assertThat(before.vertex(child)).isEmpty();
            assertThat(before.count(Read.vertices())).isOne();
            assertThat(before.list(Read.expand(root, Edges.out()))).isEmpty();
            assertThat(before.execute("MATCH (n) RETURN n").summary().sequence())
                    .isEqualTo(before.sequence());
            assertThat(graph.list(Read.expand(root, Edges.out()).asIds())).containsExactly(child);
        }
    }

    @Test
    void anUpdateLeavesTheOldElementAndIndexEntryToOlderReaders() {
        Read<Long> red =
                Read.vertices("Node").where(Where.equal("colour", "red")).asIds();
        Read<Long> blue =
                Read.vertices("Node").where(Where.equal("colour", "blue")).asIds();
        try (ReadSession before = graph.readSession()) {
            Race.begin(() -> graph.updateVertex(root, 1, Patch.of("colour", "blue")))
                    .join();

            assertThat(before.vertex(root)).hasValue(new Vertex(root, List.of("Node"), Map.of("colour", "red"), 1));
            assertThat(List.of(before.list(red), before.list(blue))).containsExactly(List.of(root), List.of());
            assertThat(List.of(graph.list(red), graph.list(blue))).containsExactly(List.of(), List.of(root));
        }
    }

    @Test
    void deletedElementsStayForOlderReaders() {
        long child = childOf(root, graph);
        Neighbour link = graph.first(Read.expand(root, Edges.out())).orElseThrow();
        try (ReadSession before = graph.readSession()) {
            Race.begin(() -> graph.deleteEdge(link.edge().id(), 1)).join();
            Race.begin(() -> graph.deleteVertex(child, 1)).join();

            assertThat(before.list(Read.expand(root, Edges.out()))).containsExactly(link);
            assertThat(before.list(Read.expand(child, Edges.in()).asIds())).containsExactly(root);
            assertThat(before.edge(link.edge().id())).hasValue(link.edge());
            assertThat(graph.edge(link.edge().id())).isEmpty();
            assertThat(graph.vertex(child)).isEmpty();
        }
    }

    @Test
    void aCachedParallelEdgeIsGoneOnceDeleted() {
        long child = childOf(root, graph);
        Edge second = graph.createEdge(root, "HAS", child, Map.of());
        List<Read<Edge>> fromBothEnds = List.of(
                Read.expand(root, Edges.out()).asEdges(),
                Read.expand(child, Edges.in()).asEdges());
        fromBothEnds.forEach(read -> assertThat(graph.list(read)).hasSize(2));

        graph.deleteEdge(graph.first(fromBothEnds.get(0)).orElseThrow().id());
        fromBothEnds.forEach(read -> assertThat(graph.list(read)).containsExactly(second));
    }

    @Test
    void aCursorOutlivesItsSessionAndKeepsTheOldPathWhileAVertexIsReparented() {
        long left = childOf(root, graph);
        long right = childOf(root, graph);
        long branch = childOf(left, graph);
        long leaf = childOf(branch, graph);
        Batch filler = new Batch();
        for (int i = 0; i < MANY; i++) {
            filler.createEdge(Ref.of(root), "HAS", filler.createVertex("Node", Map.of()), Map.of());
        }
        graph.apply(filler);
        Read<GraphPath> descent =
                Read.breadthFirst(root, Edges.out("HAS"), Read.UNBOUNDED).asPaths();

        ReadSession session = graph.readSession();
        try (Cursor<GraphPath> early = session.cursor(descent)) {
            assertThat(early.next().edges()).isEmpty();
            Race.begin(() -> reparent(branch, right)).join();
            try (Cursor<GraphPath> late = session.cursor(descent)) {
                session.close();
                assertFails("invalid_argument", () -> session.vertex(root));
                assertThat(fixture.inside().runningQueries()).isEqualTo(2);
                for (Cursor<GraphPath> cursor : List.of(early, late)) {
                    List<GraphPath> paths = cursor.stream().toList();
                    assertThat(idsOf(paths.get(paths.size() - 1))).containsExactly(root, left, branch, leaf);
                    assertThat(cursor.summary().sequence()).isEqualTo(session.sequence());
                }
            }
        }
        assertThat(idsOf(graph.first(Read.shortestPath(root, leaf, Edges.out())).orElseThrow()))
                .containsExactly(root, right, branch, leaf);
    }

    @Test
    void readersNeverSeeHalfOfAReparenting() {
        List<Long> parents = List.of(childOf(root, graph), childOf(root, graph));
        long child = childOf(parents.get(0), graph);

        CompletableFuture<?> moves =
                Race.begin(() -> IntStream.range(1, 200).forEach(i -> reparent(child, parents.get(i % 2))));
        do {
            try (ReadSession session = graph.readSession()) {
                List<Long> above = session.list(Read.expand(child, Edges.in()).asIds());
                assertThat(above).hasSize(1);
                assertThat(session.list(Read.paths(root, Edges.out(), 2, 2, PathMode.WALK)))
                        .map(VisibilityTest::idsOf)
                        .containsExactly(List.of(root, above.get(0), child));
            }
        } while (!moves.isDone());
        moves.join();
    }

    @Test
    void aReadSessionRefusesWritesAndOtherGraphsAndGoesOn() {
        graph.execute("CREATE GRAPH other");
        try (ReadSession session = graph.readSession()) {
            for (String text : List.of("INSERT ()", "USE other MATCH (n) RETURN n", "DROP INDEX colour", "COMMIT")) {
                assertFails("invalid_transaction_state", () -> session.execute(text));
            }
            assertThat(session.execute("USE main MATCH (n) RETURN n").rows()).hasSize(1);
        }
    }

    private void reparent(long child, long parent) {
        graph.transaction(tx -> {
            tx.deleteEdge(tx.first(Read.expand(child, Edges.in()).asEdges())
                    .orElseThrow()
                    .id());
            tx.createEdge(parent, "HAS", child, Map.of());
        });
    }

    private static long childOf(long parent, GraphWrites writes) {
        long child = writes.createVertex("Node", Map.of()).id();
        writes.createEdge(parent, "HAS", child, Map.of());
        return child;
    }

    private static List<Long> idsOf(GraphPath path) {
        return path.vertices().stream().map(Vertex::id).toList();
    }
}
