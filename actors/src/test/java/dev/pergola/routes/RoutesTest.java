package dev.pergola.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.Graph;
import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.ReadSession;
import dev.pergola.Route;
import dev.pergola.RouteOptions;
import dev.pergola.RouteOptions.Algorithm;
import dev.pergola.WeightedPath;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.budget.SpareArrays;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.VertexFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoutesTest {
    private static final RouteOptions BY_W = RouteOptions.byProperty("w");

    private Pergola db;
    private Graph graph;

    @BeforeEach
    void open(@TempDir Path folder) {
        db = Pergola.open(folder);
        graph = db.graph();
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void tellsBadWeightsApart() {
        Map<String, Route> routes = Map.of(
                "weight_missing", chain(1, null),
                "weight_not_numeric", chain("7", 1),
                "weight_negative", chain(1, -0.5),
                "weight_not_finite", chain(Double.NaN, 1),
                "weight_overflow", chain(Long.MAX_VALUE - 1, 2));
        Route hugeFloats = chain(Double.MAX_VALUE, Double.MAX_VALUE);
        for (Algorithm algorithm : Algorithm.values()) {
            RouteOptions options = BY_W.withAlgorithm(algorithm);
            routes.forEach((code, route) -> assertThat(codeOf(route, options)).isEqualTo(code));
            assertThat(codeOf(hugeFloats, options)).isEqualTo("weight_overflow");
        }
    }

    @Test
    void keepsIntegersExact() {
        Route route = chain(1L << 61, 1, 1L << 61);
        for (Algorithm algorithm : Algorithm.values()) {
            RouteOptions options = BY_W.withAlgorithm(algorithm).withHeuristic((vertex, target) -> 0.5);
            assertThat(find(route, options).map(WeightedPath::cost)).hasValue((1L << 62) + 1);
            assertThat(find(route, options.withMaxCost(1L << 62))).isEmpty();
        }
    }

    @Test
    void refusesMissingEndsAndFaultyFunctions() {
        Route route = chain(1, 1);
        assertThat(codeOf(new Route(route.source(), 99), BY_W)).isEqualTo("vertex_not_found");
        assertThat(codeOf(new Route(-1, route.target()), BY_W)).isEqualTo("vertex_not_found");
        assertThat(codeOf(route, RouteOptions.byProperty("nothing"))).isEqualTo("weight_missing");
        assertThat(codeOf(route, RouteOptions.byFunction(edge -> 1 / 0.0))).isEqualTo("weight_not_finite");
        assertThat(codeOf(route, RouteOptions.byFunction(edge -> Double.parseDouble(edge.label()))))
                .isEqualTo("invalid_argument");
        assertThat(codeOf(route, BY_W.withHeuristic((vertex, target) -> -1))).isEqualTo("invalid_argument");
        assertThat(find(route, BY_W.withLabels("OTHER"))).isEmpty();
        assertThat(find(route, BY_W.withLabels("OTHER", "e"))).isPresent();
    }

    @Test
    void readsItsSessionOrTransaction() {
        Route route = chain(2, 3);
        try (ReadSession session = graph.readSession()) {
            graph.transaction(transaction -> {
                transaction.execute("MATCH ()-[e]->() SET e.w = 10");
                assertThat(transaction
                                .weightedShortestPaths(List.of(route), BY_W)
                                .get(0)
                                .map(WeightedPath::cost))
                        .hasValue(20L);
            });
            WeightedPath old = session.weightedShortestPathsAsync(List.of(route), BY_W)
                    .toCompletableFuture()
                    .join()
                    .get(0)
                    .orElseThrow();
            assertThat(old.cost()).isEqualTo(5L);
            assertThat(old.sequence())
                    .isLessThan(find(route, BY_W).orElseThrow().sequence());
        }
    }

    @Test
    void givesThePathOrTheErrorOfALimit() {
        Route route = chain(1, 2, 3, 4, 5, 6);
        for (Algorithm algorithm : Algorithm.values()) {
            for (Limit limit : List.of(Limit.DEPTH, Limit.EXPANDED_EDGES, Limit.VISITED_VERTICES)) {
                RouteOptions options = BY_W.withAlgorithm(algorithm);
                assertThat(codeOf(route, options.withQueryOptions(QueryOptions.DEFAULT.withLimit(limit, 5))))
                        .isEqualTo("budget_exceeded");
                assertThat(find(route, options.withQueryOptions(QueryOptions.DEFAULT.withLimit(limit, 8))))
                        .isPresent();
            }
        }
    }

    @Test
    void searchesThatHandOnTheirArraysStartAfresh(@TempDir Path folder) throws IOException {
        int length = SpareArrays.LEAST_LENGTH + 1000;
        Path edges = Files.write(
                folder.resolve("chain.csv"),
                IntStream.range(-1, length)
                        .mapToObj(i -> i < 0 ? "source,target,w" : i + "," + (i + 1) + ",3")
                        .toList());
        db.importFiles(ImportRequest.builder().edges(EdgeFile.of(edges)).build());
        var ends = db.execute(
                        "MATCH (v WHERE v.id < 3 OR v.id = $end) RETURN element_id(v) ORDER BY v.id",
                        Map.of("end", length))
                .rows();
        List<Route> routes = IntStream.range(0, 3)
                .mapToObj(i -> new Route(ends.get(i).getLong(0), ends.get(3).getLong(0)))
                .toList();
        for (Algorithm algorithm : Algorithm.values()) {
            assertThat(graph.weightedShortestPaths(routes, BY_W.withAlgorithm(algorithm)))
                    .extracting(path -> path.orElseThrow().cost().longValue())
                    .containsExactly(3L * length, 3L * (length - 1), 3L * (length - 2));
        }
    }

    /** The streets are © OpenStreetMap contributors. */
    @Test
    void findsTheKnownDistancesInAStreetNetwork() throws IOException {
        Path data = Path.of(System.getProperty("pergola.root"), "..", "shared", "data", "roads");
        assumeTrue(Files.isDirectory(data), "the roads data is absent");
        db.importFiles(ImportRequest.builder()
                .vertices(VertexFile.of(data.resolve("nodes.csv")))
                .edges(EdgeFile.of(data.resolve("edges.csv")))
                .build());
        Map<Long, Double> known = new HashMap<>();
        for (String line : Files.readAllLines(data.resolve("distances-from-86035705.txt"))) {
            String[] fields = line.split(" ", -1);
            known.put(Long.parseLong(fields[0]), Double.parseDouble(fields[1]));
        }
        known.values().removeIf(metres -> metres.isInfinite());
        var rows = db.execute("MATCH p = ANY CHEAPEST (a {id: 86035705})-[r COST r.length_m]->*(b)"
                        + " RETURN b.id, 1.0 * path_cost(p), element_id(a), element_id(b)")
                .rows();
        assertThat(rows).hasSize(3769).hasSize(known.size());
        rows.forEach(row -> assertThat(row.getDouble(1)).isCloseTo(known.get(row.getLong(0)), within(1e-3)));
        RouteOptions bothEnds = RouteOptions.byProperty("length_m").withAlgorithm(Algorithm.BIDIRECTIONAL_DIJKSTRA);
        for (int i = 0; i < rows.size(); i += 97) {
            Route route = new Route(rows.get(i).getLong(2), rows.get(i).getLong(3));
            assertThat(find(route, bothEnds).orElseThrow().cost().doubleValue())
                    .isCloseTo(known.get(rows.get(i).getLong(0)), within(1e-3));
        }
    }

    /** Inserts a path of its own with these weights. */
    private Route chain(Object... weights) {
        StringBuilder text = new StringBuilder("INSERT (a)");
        for (int i = 0; i < weights.length; i++) {
            text.append("-[:E {w: $w[").append(i).append("]}]->").append(i == weights.length - 1 ? "(z)" : "()");
        }
        var row = db.execute(text + " RETURN element_id(a), element_id(z)", Map.of("w", Arrays.asList(weights)))
                .rows()
                .get(0);
        return new Route(row.getLong(0), row.getLong(1));
    }

    private Optional<WeightedPath> find(Route route, RouteOptions options) {
        return graph.weightedShortestPath(route.source(), route.target(), options);
    }

    private String codeOf(Route route, RouteOptions options) {
        return catchThrowableOfType(PergolaException.class, () -> find(route, options))
                .code();
    }
}
