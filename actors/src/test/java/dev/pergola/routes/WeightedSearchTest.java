package dev.pergola.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Graph;
import dev.pergola.Pergola;
import dev.pergola.Route;
import dev.pergola.RouteOptions;
import dev.pergola.RouteOptions.Algorithm;
import dev.pergola.Row;
import dev.pergola.WeightedPath;
import dev.pergola.cases.StorageSetup;
import dev.pergola.query.path.Heading;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.DirectedWeightedPseudograph;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random graphs of a long chain of cheap edges and some dear short cuts, so that a hop limit changes the answer. */
class WeightedSearchTest {
    private static final int VERTICES = 48;
    private static final double NO_PATH = Double.POSITIVE_INFINITY;

    private record Arc(long id, long from, long to, double weight) {}

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("pergola.seeds", 6));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithJGraphTAndWithExhaustiveSearch(long seed, @TempDir Path folder) {
        Random random = new Random(seed);
        Heading heading = List.of(Heading.values()).get((int) (seed / 2 % 3));
        StorageSetup[] setups = StorageSetup.values();
        try (Pergola db = Pergola.open(folder, setups[(int) (seed % setups.length)].settings())) {
            Map<Long, List<Arc>> arcs = fill(db, random, seed % 3, heading);
            List<Long> ids = arcs.keySet().stream().sorted().toList();
            List<Route> routes = IntStream.range(0, 40)
                    .mapToObj(i -> new Route(ids.get(random.nextInt(VERTICES)), ids.get(random.nextInt(VERTICES))))
                    .toList();
            DirectedWeightedPseudograph<Long, DefaultWeightedEdge> peer =
                    new DirectedWeightedPseudograph<>(DefaultWeightedEdge.class);
            ids.forEach(peer::addVertex);
            arcs.values()
                    .forEach(out -> out.forEach(arc -> peer.setEdgeWeight(peer.addEdge(arc.from, arc.to), arc.weight)));
            DijkstraShortestPath<Long, DefaultWeightedEdge> dijkstra = new DijkstraShortestPath<>(peer);
            Map<Route, Double> known = new HashMap<>();
            ToDoubleFunction<Route> least =
                    route -> known.computeIfAbsent(route, it -> dijkstra.getPathWeight(it.source(), it.target()));
            Graph graph = db.graph();
            for (Algorithm algorithm : Algorithm.values()) {
                // Never too high, but not consistent.
                RouteOptions options = (seed % 4 == 3
                                ? RouteOptions.byFunction(
                                        edge -> ((Number) edge.properties().get("w")).doubleValue())
                                : RouteOptions.byProperty("w"))
                        .withAlgorithm(algorithm)
                        .withHeading(heading)
                        .withHeuristic((vertex, target) ->
                                Math.min(1e6, least.applyAsDouble(new Route(vertex, target))) * (vertex % 3) / 2);
                check(graph, routes, options, arcs, least, VERTICES);
                check(
                        graph,
                        routes,
                        options.withMaxCost(12),
                        arcs,
                        route -> {
                            double cost = least.applyAsDouble(route);
                            return cost <= 12 ? cost : NO_PATH;
                        },
                        VERTICES);
                for (int hops : new int[] {0, 1, 3, 5, 17, 22}) {
                    check(
                            graph,
                            routes,
                            options.withMaxHops(hops),
                            arcs,
                            route -> within(route.source(), route.target(), hops, arcs, new HashMap<>()),
                            hops);
                }
            }
            String arrow = Map.of(Heading.OUT, "-#->", Heading.IN, "<-#-", Heading.EITHER, "-#-")
                    .get(heading);
            for (int hops : new int[] {4, 19}) {
                Map<Long, Double> costs = new HashMap<>();
                long source = routes.get(hops).source();
                for (Row row : db.execute(
                        "MATCH p = ANY CHEAPEST (a)" + arrow.replace("#", "[e COST e.w]") + "{0," + hops
                                + "}(b) WHERE element_id(a) = $a RETURN element_id(b), 1.0 * path_cost(p)",
                        Map.of("a", source))) {
                    assertThat(costs.put(row.getLong(0), row.getDouble(1))).isNull();
                }
                ids.forEach(id -> assertThat(costs.getOrDefault(id, NO_PATH))
                        .isEqualTo(within(source, id, hops, arcs, new HashMap<>())));
            }
        }
    }

    /** Weights are integers, quarters, or a mix, so that sums are exact in any order. */
    private static Map<Long, List<Arc>> fill(Pergola db, Random random, long kind, Heading heading) {
        List<List<Object>> edges = new ArrayList<>();
        for (int i = 0; i < 2 * VERTICES; i++) {
            boolean chain = i < VERTICES - 3;
            int weight = chain ? random.nextInt(3) : 8 + random.nextInt(60);
            boolean whole = kind == 0 || (kind == 1 && random.nextInt(8) > 0);
            edges.add(List.of(
                    chain ? i : random.nextInt(VERTICES),
                    chain ? i + 1 : random.nextInt(VERTICES),
                    whole ? (Object) weight : (Object) (weight + random.nextInt(4) / 4.0)));
        }
        db.execute(
                "FOR i IN $ids INSERT (:V {id: i});"
                        + " FOR e IN $edges MATCH (a {id: e[0]}), (b {id: e[1]}) INSERT (a)-[:E {w: e[2]}]->(b)",
                Map.of("ids", IntStream.range(0, VERTICES).boxed().toList(), "edges", edges));
        Map<Long, List<Arc>> arcs = new HashMap<>();
        db.execute("MATCH (v) RETURN element_id(v)").forEach(row -> arcs.put(row.getLong(0), new ArrayList<>()));
        for (Row row : db.execute("MATCH (a)-[e]->(b) RETURN element_id(e), element_id(a), element_id(b), 1.0 * e.w")) {
            if (heading != Heading.IN) {
                arcs.get(row.getLong(1)).add(new Arc(row.getLong(0), row.getLong(1), row.getLong(2), row.getDouble(3)));
            }
            if (heading != Heading.OUT) {
                arcs.get(row.getLong(2)).add(new Arc(row.getLong(0), row.getLong(2), row.getLong(1), row.getDouble(3)));
            }
        }
        return arcs;
    }

    /** The least cost over every walk of at most so many edges. */
    private static double within(long from, long to, int hops, Map<Long, List<Arc>> arcs, Map<Long, Double> known) {
        long key = 100 * from + hops;
        if (from == to || hops == 0) {
            return from == to ? 0 : NO_PATH;
        } else if (!known.containsKey(key)) {
            double least = NO_PATH;
            for (Arc arc : arcs.get(from)) {
                least = Math.min(least, arc.weight + within(arc.to, to, hops - 1, arcs, known));
            }
            known.put(key, least);
        }
        return known.get(key);
    }

    private static void check(
            Graph graph,
            List<Route> routes,
            RouteOptions options,
            Map<Long, List<Arc>> arcs,
            ToDoubleFunction<Route> expected,
            int maxHops) {
        List<Optional<WeightedPath>> paths = graph.weightedShortestPaths(routes, options);
        assertThat(paths).hasSameSizeAs(routes);
        for (int i = 0; i < routes.size(); i++) {
            Route route = routes.get(i);
            double cost = expected.applyAsDouble(route);
            assertThat(paths.get(i).map(path -> path.cost().doubleValue()).orElse(NO_PATH))
                    .as("%s by %s within %d hops", route, options.algorithm(), maxHops)
                    .isEqualTo(cost);
            paths.get(i).ifPresent(path -> {
                assertThat(path.vertices()).startsWith(route.source()).endsWith(route.target());
                assertThat(path.vertices()).doesNotHaveDuplicates().hasSizeLessThanOrEqualTo(maxHops + 1);
                assertThat(costAlong(path, arcs)).isEqualTo(cost);
            });
        }
    }

    private static double costAlong(WeightedPath path, Map<Long, List<Arc>> arcs) {
        return IntStream.range(0, path.edges().size())
                .mapToDouble(i -> arcs.get(path.vertices().get(i)).stream()
                        .filter(arc -> arc.id == path.edges().get(i)
                                && arc.to == path.vertices().get(i + 1))
                        .findAny()
                        .orElseThrow()
                        .weight)
                .sum();
    }
}
