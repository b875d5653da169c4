package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Cursor;
import dev.pergola.Graph;
import dev.pergola.QueryOptions;
import dev.pergola.query.budget.Limit;
import dev.pergola.read.Edges;
import dev.pergola.read.Neighbour;
import dev.pergola.read.PathMode;
import dev.pergola.read.Read;
import dev.pergola.read.Visit;
import dev.pergola.read.Where;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.Vertex;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.pekko.stream.javadsl.Sink;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Typed reads of a random graph, against loops over its elements. */
@Timeout(60)
class TypedReadsTest {
    private static final long SEED = 11;
    private static final List<String> TEXTS = List.of("a", "ab", "abc", "b", "ba");

    /** Edges, and whether they allow a step along or against an edge to a vertex. */
    private record Steps(Edges edges, boolean along, boolean against, Predicate<Edge> edge, Predicate<Vertex> end) {
        List<Neighbour> from(long vertex) {
            return allEdges.stream()
                    .filter(one -> edge.test(one)
                            && ((along && one.source() == vertex) || (against && one.target() == vertex)))
                    .map(one -> new Neighbour(one, vertices.get(one.source() == vertex ? one.target() : one.source())))
                    .filter(neighbour -> end.test(neighbour.vertex()))
                    .toList();
        }
    }

    private static final Map<Long, Vertex> vertices = new TreeMap<>();
    private static final List<Edge> allEdges = new ArrayList<>();
    private static Fixture fixture;
    private static Graph graph;

    @BeforeAll
    static void open(@TempDir Path folder) {
        fixture = new Fixture(folder, Fixture.SETTINGS.withPageGeometry(PageGeometry.TINY));
        graph = fixture.db.graph();
        Random random = new Random(SEED);
        Supplier<Map<String, Object>> properties = () -> random.nextInt(8) == 0
                ? Map.of()
                : Map.of("n", random.nextInt(10), "text", TEXTS.get(random.nextInt(TEXTS.size())));
        graph.transaction(tx -> {
            for (int i = 0; i < 14; i++) {
                Vertex vertex = tx.createVertex(i % 4 == 0 ? "Odd" : "Plain", properties.get());
                vertices.put(vertex.id(), vertex);
            }
            List<Long> ids = List.copyOf(vertices.keySet());
            for (int i = 0; i < 32; i++) {
                long source = ids.get(random.nextInt(ids.size()));
                long target = i % 16 == 0 ? source : ids.get(random.nextInt(ids.size()));
                allEdges.add(tx.createEdge(source, List.of("R", "R", "S", "T").get(i % 4), target, properties.get()));
            }
        });
    }

    @AfterAll
    static void close() {
        fixture.close();
    }

    static Stream<Steps> steps() {
        return Stream.of(
                new Steps(Edges.out(), true, false, edge -> true, vertex -> true),
                new Steps(Edges.in("R", "S"), false, true, edge -> !edge.label().equals("T"), vertex -> true),
                new Steps(Edges.both("R"), true, true, edge -> edge.label().equals("R"), vertex -> true),
                new Steps(
                        Edges.both().where(Where.greater("n", 2)).to("Plain").to(Where.notEqual("n", 5)),
                        true,
                        true,
                        edge -> n(edge.properties()) > 2,
                        vertex -> vertex.labels().contains("Plain")
                                && n(vertex.properties()) >= 0
                                && n(vertex.properties()) != 5));
    }

    @Test
    void findsTheSameElementsWithAndWithoutIndexes() {
        Map<Where, Predicate<Map<String, Object>>> conditions = Map.of(
                Where.equal("n", 3), has -> n(has) == 3,
                Where.between("n", 2, 6.5), has -> n(has) >= 2 && n(has) <= 6,
                Where.less("n", 4).or(Where.isNull("n")), has -> n(has) < 4,
                Where.not(Where.in("n", List.of(1, 2, 3))), has -> n(has) == 0 || n(has) > 3,
                Where.startsWith("text", "ab"),
                        has -> String.valueOf(has.get("text")).startsWith("ab"),
                Where.matching(Map.of("text", "a")).and(Where.atMost("n", 7)),
                        has -> Objects.equals(has.get("text"), "a") && n(has) <= 7,
                Where.equal("n", null), has -> false);
        for (String indexes : List.of(
                "",
                "CREATE INDEX a ON VERTEX Plain (n); CREATE INDEX b ON VERTEX Plain (text, n);"
                        + "CREATE INDEX c ON EDGE R (n); CREATE INDEX d ON EDGE R (text);")) {
            graph.execute(indexes + "SHOW INDEXES");
            conditions.forEach((where, holds) -> {
                assertThat(graph.list(Read.vertices("Plain").where(where)))
                        .as("%s", where)
                        .containsExactlyInAnyOrderElementsOf(vertices.values().stream()
                                .filter(vertex -> vertex.labels().contains("Plain") && holds.test(vertex.properties()))
                                .toList());
                assertThat(graph.list(Read.edges("R").where(where)))
                        .as("%s", where)
                        .containsExactlyInAnyOrderElementsOf(allEdges.stream()
                                .filter(edge -> edge.label().equals("R") && holds.test(edge.properties()))
                                .toList());
            });
        }
        allEdges.forEach(edge -> assertThat(graph.edge(edge.id())).hasValue(edge));
    }

    @ParameterizedTest
    @MethodSource("steps")
    void expands(Steps steps) {
        for (long start : vertices.keySet()) {
            List<Neighbour> expected = steps.from(start);
            Read<Neighbour> read = Read.expand(start, steps.edges());
            assertThat(graph.list(read)).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(graph.count(read.limit(2))).isEqualTo(Math.min(2, expected.size()));
            assertThat(graph.count(read.where(Where.atLeast("n", 3)).where(Where.less("n", 8))))
                    .isEqualTo(expected.stream()
                            .map(one -> n(one.vertex().properties()))
                            .filter(n -> n >= 3 && n < 8)
                            .count());
        }
    }

    @ParameterizedTest
    @MethodSource("steps")
    void traversesBreadthFirstAndFindsShortestPaths(Steps steps) {
        for (long start : vertices.keySet()) {
            Map<Long, Integer> depths = depthsFrom(start, steps);
            for (int maxDepth : List.of(0, 2, Read.UNBOUNDED)) {
                for (Where where : List.of(Where.ANY, Where.hasLabel("Odd"))) {
                    assertThat(graph.list(Read.breadthFirst(start, steps.edges(), maxDepth)
                                    .where(where)))
                            .isSortedAccordingTo(Comparator.comparing(Visit::depth))
                            .containsExactlyInAnyOrderElementsOf(depths.keySet().stream()
                                    .map(id -> new Visit(vertices.get(id), depths.get(id)))
                                    .filter(visit -> visit.depth() <= maxDepth)
                                    .filter(visit -> where.equals(Where.ANY)
                                            || visit.vertex().labels().contains("Odd"))
                                    .toList());
                }
            }
            for (long end : vertices.keySet()) {
                assertThat(graph.first(Read.shortestPath(start, end, steps.edges()))
                                .map(path -> path.edges().size()))
                        .isEqualTo(Optional.ofNullable(depths.get(end)));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("steps")
    void traversesDepthFirstAndMissesNothingWithinTheDepth(Steps steps) {
        for (long start : vertices.keySet()) {
            Map<Long, Integer> depths = depthsFrom(start, steps);
            for (int maxDepth : List.of(0, 2, 3, Read.UNBOUNDED)) {
                Read<Visit> read = Read.depthFirst(start, steps.edges(), maxDepth);
                List<Visit> visits = graph.list(read);
                List<GraphPath> paths = graph.list(read.asPaths());
                assertThat(visits)
                        .map(visit -> visit.vertex().id())
                        .containsExactlyInAnyOrderElementsOf(depths.keySet().stream()
                                .filter(id -> depths.get(id) <= maxDepth)
                                .toList());
                assertThat(paths)
                        .map(path ->
                                new Visit(vertices.get(last(path)), path.edges().size()))
                        .isEqualTo(visits);
                assertThat(graph.list(read.where(Where.hasLabel("Odd"))))
                        .isEqualTo(visits.stream()
                                .filter(visit -> visit.vertex().labels().contains("Odd"))
                                .toList());
                if (maxDepth == Read.UNBOUNDED) {
                    assertPreorder(paths, steps);
                }
            }
        }
    }

    /** Each path is one step on from the last vertex of the path before it that still has an unseen neighbour. */
    private static void assertPreorder(List<GraphPath> paths, Steps steps) {
        Set<Vertex> seen = new HashSet<>(paths.get(0).vertices());
        for (int i = 1; i < paths.size(); i++) {
            List<Vertex> stem = new ArrayList<>(paths.get(i - 1).vertices());
            while (steps.from(stem.get(stem.size() - 1).id()).stream().allMatch(next -> seen.contains(next.vertex()))) {
                stem.remove(stem.size() - 1);
            }
            GraphPath path = paths.get(i);
            Neighbour step = new Neighbour(path.edges().get(path.edges().size() - 1), vertices.get(last(path)));
            assertThat(path.vertices().subList(0, path.edges().size())).isEqualTo(stem);
            assertThat(steps.from(stem.get(stem.size() - 1).id())).contains(step);
            seen.add(step.vertex());
        }
    }

    @ParameterizedTest
    @MethodSource("steps")
    void listsThePathsOfEachMode(Steps steps) {
        for (long start : vertices.keySet()) {
            List<GraphPath> walks = new ArrayList<>();
            addWalks(new GraphPath(List.of(vertices.get(start)), List.of()), steps, walks);
            for (PathMode mode : PathMode.values()) {
                assertThat(graph.list(Read.paths(start, steps.edges(), 2, 3, mode)))
                        .as("%s from %d", mode, start)
                        .containsExactlyInAnyOrderElementsOf(walks.stream()
                                .filter(path -> path.edges().size() >= 2 && allows(mode, path))
                                .toList());
            }
            long end = last(walks.get(walks.size() - 1));
            List<GraphPath> toEnd =
                    walks.stream().filter(path -> last(path) == end).toList();
            int least = depthsFrom(start, steps).get(end);
            assertThat(graph.list(Read.paths(start, end, steps.edges(), 0, 3, PathMode.WALK)))
                    .containsExactlyInAnyOrderElementsOf(toEnd);
            assertThat(graph.list(Read.allShortestPaths(start, end, steps.edges(), 3)))
                    .containsExactlyInAnyOrderElementsOf(toEnd.stream()
                            .filter(path -> path.edges().size() == least)
                            .toList());
        }
    }

    @Test
    void everyFormGivesTheSameResultsAndObeysTheBudget() {
        Read<GraphPath> read = Read.paths(allEdges.get(0).source(), Edges.both(), 1, 5, PathMode.WALK);
        Graph tight = graph.with(QueryOptions.DEFAULT.withLimit(Limit.EXPANDED_EDGES, 50));
        List<Function<Graph, List<GraphPath>>> forms = List.of(
                on -> on.list(read),
                on -> on.listAsync(read).toCompletableFuture().join(),
                on -> on.stream(read)
                        .runWith(Sink.seq(), Fixture.SYSTEM)
                        .toCompletableFuture()
                        .join(),
                on -> on.transaction(tx -> tx.list(read)),
                on -> {
                    try (Stream<GraphPath> paths = on.cursor(read).stream()) {
                        return paths.toList();
                    }
                });
        for (Function<Graph, List<GraphPath>> form : forms) {
            assertThat(form.apply(graph)).hasSizeGreaterThan(100).isEqualTo(graph.list(read));
            assertFails("budget_exceeded", () -> form.apply(tight));
        }
    }

    @Test
    void refusesAReadThatMakesNoSenseAndWarnsOfAnUnknownName() {
        for (Read<?> read : List.of(
                Read.paths(1, Edges.out(), 2, 1, PathMode.TRAIL),
                Read.paths(1, Edges.out(), 1, Read.UNBOUNDED, PathMode.WALK),
                Read.breadthFirst(1, Edges.out(), -1),
                Read.breadthFirst(1, Edges.out(), 1).asEdges(),
                Read.edges().asVertices(),
                Read.vertices().limit(-1))) {
            assertFails("invalid_argument", () -> graph.list(read));
        }
        assertThat(assertFails("type_error", () -> graph.list(Read.vertices().where(Where.equal("n", "three")))))
                .hasMessageNotContaining("line");
        try (Cursor<Vertex> cursor = graph.cursor(Read.vertices("plain"))) {
            assertThat(cursor.hasNext()).isFalse();
            assertThat(cursor.summary().warnings()).singleElement().asString().contains("Plain");
        }
    }

    private static Map<Long, Integer> depthsFrom(long start, Steps steps) {
        Map<Long, Integer> depths = new HashMap<>(Map.of(start, 0));
        for (int round = 0; round < vertices.size(); round++) {
            Map.copyOf(depths)
                    .forEach((vertex, depth) -> steps.from(vertex)
                            .forEach(next -> depths.merge(next.vertex().id(), depth + 1, Math::min)));
        }
        return depths;
    }

    private static void addWalks(GraphPath path, Steps steps, List<GraphPath> walks) {
        walks.add(path);
        for (Neighbour next : path.edges().size() < 3 ? steps.from(last(path)) : List.<Neighbour>of()) {
            addWalks(
                    new GraphPath(
                            Stream.concat(path.vertices().stream(), Stream.of(next.vertex()))
                                    .toList(),
                            Stream.concat(path.edges().stream(), Stream.of(next.edge()))
                                    .toList()),
                    steps,
                    walks);
        }
    }

    private static boolean allows(PathMode mode, GraphPath path) {
        List<Vertex> all = path.vertices();
        return switch (mode) {
            case WALK -> true;
            case TRAIL -> distinct(path.edges());
            case SIMPLE -> distinct(all.subList(1, all.size())) && distinct(all.subList(0, all.size() - 1));
            case ACYCLIC -> distinct(all);
        };
    }

    private static boolean distinct(List<?> items) {
        return Set.copyOf(items).size() == items.size();
    }

    private static long last(GraphPath path) {
        return path.vertices().get(path.edges().size()).id();
    }

    /** -1 if it is missing. */
    private static long n(Map<String, Object> properties) {
        return (Long) properties.getOrDefault("n", -1L);
    }
}
