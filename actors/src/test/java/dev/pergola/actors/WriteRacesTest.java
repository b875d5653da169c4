package dev.pergola.actors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.BatchResult;
import dev.pergola.Graph;
import dev.pergola.QueryOptions;
import dev.pergola.read.Edges;
import dev.pergola.read.Read;
import dev.pergola.read.Where;
import dev.pergola.storage.value.Vertex;
import dev.pergola.write.Batch;
import dev.pergola.write.Patch;
import dev.pergola.write.Ref;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each pair of concurrent writers, in both orders and unsteered, with the whole graph checked afterwards. */
@Timeout(60)
class WriteRacesTest {
    private static Fixture fixture;
    private static Graph graph;
    private static long nextKey;

    static Stream<Race> races() {
        return Stream.of(Race.IN_ORDER, Race.REVERSED, Race.FREE, Race.FREE, Race.FREE);
    }

    @BeforeAll
    static void open(@TempDir Path folder) {
        fixture = new Fixture(folder);
        graph = fixture.db.graph();
        graph.execute("CREATE UNIQUE INDEX account ON VERTEX Account (key); CREATE INDEX weight ON EDGE TO (weight)");
        graph.createVertex(List.of("Node", "Loose"), Map.of("x", 0));
    }

    @AfterEach
    void checkTheGraph() {
        fixture.assertSound();
    }

    @AfterAll
    static void close() {
        fixture.close();
    }

    @ParameterizedTest
    @MethodSource("races")
    void updatesOfTwoElementsBothCommitAtTheirFirstTry(Race race) throws Exception {
        long a = node();
        long b = node();
        AtomicInteger tries = new AtomicInteger();
        LongFunction<Runnable> update = id -> () -> graph.transaction(tx -> {
            tries.incrementAndGet();
            tx.updateVertex(id, 1, Patch.of("x", id));
        });

        assertThat(race.run(fixture, update.apply(a), update.apply(b))).containsExactly("ok", "ok");
        assertThat(tries).hasValue(2);
        assertThat(List.of(x(a), x(b))).containsExactly(a, b);
    }

    @ParameterizedTest
    @MethodSource("races")
    void ofTwoUpdatesOfOneVersionExactlyOneCommits(Race race) throws Exception {
        long vertex = node();
        long edge = graph.createEdge(vertex, "TO", vertex, Map.of("weight", 0)).id();

        List<String> codes = race.run(
                fixture,
                () -> graph.updateVertex(vertex, 1, Patch.of("x", 0)),
                () -> graph.transaction(tx -> tx.updateVertex(vertex, 1, Patch.of("x", 1))));
        assertThat(codes).containsExactlyInAnyOrder("ok", "version_conflict");
        assertThat(x(vertex)).isEqualTo((long) codes.indexOf("ok"));
        assertThat(graph.vertex(vertex).orElseThrow().version()).isEqualTo(2);

        codes = race.run(
                fixture,
                () -> graph.updateEdge(edge, 1, Patch.of("weight", 0)),
                () -> graph.updateEdge(edge, 1, Patch.of("weight", 1)));
        assertThat(codes).containsExactlyInAnyOrder("ok", "version_conflict");
        assertThat(graph.edge(edge).orElseThrow().properties()).containsEntry("weight", (long) codes.indexOf("ok"));
    }

    @ParameterizedTest
    @MethodSource("races")
    void ofTwoClaimsOfAUniqueValueExactlyOneCommits(Race race) throws Exception {
        long key = ++nextKey;
        long other = graph.createVertex("Account", Map.of("key", -key)).id();

        assertThat(race.run(
                        fixture,
                        () -> graph.execute("INSERT (:Account {key: $key})", Map.of("key", key)),
                        () -> graph.updateVertex(other, Patch.of("key", (double) key))))
                .containsExactlyInAnyOrder("ok", "unique_violation");
        assertThat(graph.count(Read.vertices("Account").where(Where.equal("key", key))))
                .isOne();
    }

    @ParameterizedTest
    @MethodSource("races")
    void ofANewEdgeAndTheDeletionOfItsEndExactlyOneCommits(Race race) throws Exception {
        long source = node();
        long target = node();

        List<String> codes = race.run(
                fixture, () -> graph.createEdge(source, "TO", target, Map.of()), () -> graph.deleteVertex(target));
        assertThat(codes).isIn(List.of("ok", "vertex_has_edges"), List.of("vertex_not_found", "ok"));
        boolean linked = codes.get(0).equals("ok");
        assertThat(graph.vertex(target).isPresent()).isEqualTo(linked);
        assertThat(graph.count(Read.expand(source, Edges.out()))).isEqualTo(linked ? 1 : 0);
    }

    @ParameterizedTest
    @MethodSource("races")
    void aDetachLeavesNoEdgeThatRacedIt(Race race) throws Exception {
        long source = node();
        long target = node();

        assertThat(race.run(
                        fixture,
                        () -> graph.createEdge(source, "TO", target, Map.of()),
                        () -> graph.detachDeleteVertex(target)))
                .isIn(List.of("ok", "ok"), List.of("vertex_not_found", "ok"));
        assertThat(graph.count(Read.expand(source, Edges.out()))).isZero();
    }

    @ParameterizedTest
    @MethodSource("races")
    void oneRequestSentTwiceGivesOneCommitAndOneReplay(Race race) throws Exception {
        long key = ++nextKey;
        Batch batch = new Batch();
        Ref account = batch.createVertex("Account", Map.of("key", key));
        Collection<BatchResult> results = new ConcurrentLinkedQueue<>();
        Runnable send = () -> results.add(graph.apply(batch, QueryOptions.DEFAULT.withRequestId("same " + key)));

        assertThat(race.run(fixture, send, send)).containsExactly("ok", "ok");
        assertThat(results).map(BatchResult::replayed).containsExactlyInAnyOrder(true, false);
        assertThat(graph.list(
                        Read.vertices("Account").where(Where.equal("key", key)).asIds()))
                .singleElement()
                .satisfies(id -> assertThat(results).allMatch(result -> result.id(account) == id));
    }

    @ParameterizedTest
    @MethodSource("races")
    void ofTwoRequestsWithOneIdTheSecondIsAConflict(Race race) throws Exception {
        long key = ++nextKey;
        QueryOptions once = QueryOptions.DEFAULT.withRequestId("different " + key);
        LongFunction<Runnable> send =
                x -> () -> graph.execute("INSERT (:Loose {key: $key, x: $x})", Map.of("key", key, "x", x), once);

        List<String> codes = race.run(fixture, send.apply(0), send.apply(1));
        assertThat(codes).containsExactlyInAnyOrder("ok", "request_conflict");
        assertThat(graph.list(Read.vertices("Loose").where(Where.equal("key", key))))
                .map(vertex -> vertex.properties().get("x"))
                .containsExactly((long) codes.indexOf("ok"));
    }

    @ParameterizedTest
    @MethodSource("races")
    void twoWritersOfNewNamesBothCommitUnderTheirOwn(Race race) throws Exception {
        String a = "A" + ++nextKey;
        String b = "B" + nextKey;
        Function<String, Runnable> create = name -> () -> graph.createVertex(name, Map.of(name, name));

        assertThat(race.run(fixture, create.apply(a), create.apply(b))).containsExactly("ok", "ok");
        for (String name : List.of(a, b)) {
            assertThat(graph.list(Read.vertices(name))).map(Vertex::properties).containsExactly(Map.of(name, name));
        }
    }

    @ParameterizedTest
    @MethodSource("races")
    void ofTwoEdgesThatWouldCloseACycleOneIsAdded(Race race) throws Exception {
        long a = node();
        long b = node();
        String addUnlessCycle = """
                MATCH (a:Node), (b:Node) WHERE element_id(a) = $a AND element_id(b) = $b
                FILTER NOT EXISTS { MATCH ANY (b)-[:TO]->+(a) } INSERT (a)-[:TO]->(b)""";

        assertThat(race.run(
                        fixture,
                        () -> graph.execute(addUnlessCycle, Map.of("a", a, "b", b)),
                        () -> graph.transaction(tx -> {
                            if (tx.first(Read.shortestPath(a, b, Edges.out("TO")))
                                    .isEmpty()) {
                                tx.createEdge(b, "TO", a, Map.of());
                            }
                        })))
                .containsExactly("ok", "ok");
        assertThat(graph.count(Read.edgesBetween(a, b, Edges.both()))).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Account", "Loose"})
    void concurrentMergesAndUpsertsOfAKeyMakeOneVertex(String label) {
        long first = nextKey + 1;
        nextKey += 20;
        String merge = "MERGE (:" + label + " {key: $key})";

        Race.onThreads(
                6,
                thread -> LongStream.range(first, first + 20).forEach(key -> {
                    if (thread % 2 == 0) {
                        graph.execute(merge, Map.of("key", key));
                    } else {
                        graph.upsertVertex(label, Map.of("key", key), Map.of());
                    }
                }));
        assertThat(graph.list(Read.vertices(label).where(Where.atLeast("key", first))))
                .map(vertex -> vertex.properties().get("key"))
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(first, first + 20).boxed().toList());
    }

    @Test
    void concurrentIncrementsNeverFailAndLoseNothing() {
        long counter = node();
        Map<String, Long> id = Map.of("id", counter);
        String increment = "MATCH (n:Node) WHERE element_id(n) = $id SET n.x = n.x + 1";

        Race.onThreads(
                8,
                thread -> IntStream.range(0, 40).forEach(round -> {
                    switch (thread % 4) {
                        case 0 -> graph.execute(increment, id);
                        case 1 ->
                            graph.executeAsync(increment, id)
                                    .toCompletableFuture()
                                    .join();
                        case 2 -> graph.execute("START TRANSACTION; " + increment + "; COMMIT", id);
                        default ->
                            graph.transaction(tx -> {
                                long x = (Long) tx.vertex(counter)
                                        .orElseThrow()
                                        .properties()
                                        .get("x");
                                tx.updateVertex(counter, Patch.of("x", x + 1));
                            });
                    }
                }));
        assertThat(x(counter)).isEqualTo(320L);
    }

    private static long node() {
        return graph.createVertex("Node", Map.of("x", 0)).id();
    }

    private static Object x(long vertex) {
        return graph.vertex(vertex).orElseThrow().properties().get("x");
    }
}
