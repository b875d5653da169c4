package dev.pergola.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.VertexFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublishedOutputsTest {
    private static final Path DATA = Path.of(System.getProperty("pergola.root"), "..", "shared", "data");
    private static final Path GRAPHALYTICS = DATA.resolve("graphalytics");
    private static final Set<String> UNREACHED = Set.of("9223372036854775807", "Infinity", "infinity");

    private static Pergola db;

    @BeforeAll
    static void open(@TempDir Path folder) {
        db = Pergola.open(folder);
    }

    @AfterAll
    static void close() {
        db.close();
    }

    /** An undirected graph is stored with each edge once, and read with the direction 'both'. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            bfs/dir-input              | bfs/dir-output                  | bfs(1,
            bfs/undir-input            | bfs/undir-output                | bfs(1,
            cdlp/dir-input             | cdlp/dir-output                 | label_propagation(5, 'smallest',
            cdlp/undir-input           | cdlp/undir-output               | label_propagation(5, 'smallest',
            lcc/dir-input              | lcc/dir-output                  | local_clustering(
            lcc/undir-input            | lcc/undir-output                | local_clustering(
            pr/dir-input               | pr/dir-output                   | pagerank(14, 0.85, 0,
            pr/undir-input             | pr/undir-output                 | pagerank(26, 0.85, 0,
            sssp/dir-input             | sssp/dir-output                 | distances(1,
            sssp/undir-input           | sssp/undir-output               | distances(1,
            wcc/dir-input              | wcc/dir-output                  | weak_components(
            wcc/undir-input            | wcc/undir-output                | weak_components(
            example/example-directed   | example/example-directed-BFS    | bfs(1,
            example/example-directed   | example/example-directed-CDLP   | label_propagation(2, 'smallest',
            example/example-directed   | example/example-directed-LCC    | local_clustering(
            example/example-directed   | example/example-directed-PR     | pagerank(2, 0.85, 0,
            example/example-directed   | example/example-directed-SSSP   | distances(1,
            example/example-directed   | example/example-directed-WCC    | weak_components(
            example/example-undirected | example/example-undirected-BFS  | bfs(2,
            example/example-undirected | example/example-undirected-CDLP | label_propagation(2, 'smallest',
            example/example-undirected | example/example-undirected-LCC  | local_clustering(
            example/example-undirected | example/example-undirected-PR   | pagerank(2, 0.85, 0,
            example/example-undirected | example/example-undirected-SSSP | distances(2,
            example/example-undirected | example/example-undirected-WCC  | weak_components(
            """)
    void matchesGraphalytics(String input, String output, String start) throws IOException {
        assumeTrue(Files.isDirectory(GRAPHALYTICS), "the Graphalytics data is absent");
        boolean undirected = input.contains("undir");
        QueryOptions graph = load(input, undirected, output.replaceAll("\\W", "_"));
        Map<Integer, Number> expected = new HashMap<>();
        for (String[] line : lines(output)) {
            if (!UNREACHED.contains(line[1])) {
                expected.put(Integer.valueOf(line[0]), Double.valueOf(line[1]));
            }
        }
        String call = start + (undirected ? "direction => 'both', " : "") + "id_property => 'id')";
        assertThat(expected).isNotEmpty();
        Calls.assertClose(Calls.values(db, call, graph), expected, 1e-4, output);
    }

    @Test
    void countsTheComponentsOfAirRoutes() {
        Path data = DATA.resolve("air-routes");
        assumeTrue(Files.isDirectory(data), "the air routes data is absent");
        ImportRequest request = ImportRequest.builder()
                .vertices(VertexFile.of(data.resolve("air-routes-latest-nodes.csv")))
                .edges(EdgeFile.of(data.resolve("air-routes-latest-edges.csv")))
                .build();
        db.importFiles("air", request, ImportProgress.NONE);
        String routes = "vertex_labels => 'airport', edge_labels => 'route', id_property => 'code'";
        assertThat(row("USE air CALL weak_components(" + routes
                        + ") YIELD value RETURN count(DISTINCT value), min(value)"))
                .containsExactly(
                        34L, row("USE air MATCH (a:airport) RETURN min(a.code)").get(0));
        assertThat(row("USE air CALL bfs('AUS', " + routes + ") YIELD value RETURN count(*)"))
                .containsExactly(3462L);
        assertThat(row("USE air MATCH (s:airport {code: 'AUS'}) CALL distances(source => s, weight => 'dist',"
                        + " edge_labels => 'route') YIELD vertex, value FILTER vertex.code = 'WLG' RETURN value"))
                .containsExactly(7856L);
    }

    @ParameterizedTest
    @CsvSource({"httpx, 1", "rsl-siege-manager, 58"})
    void countsTheComponentsOfGraphify(String name, long components) {
        Path file = DATA.resolve("graphify").resolve(name + ".json");
        assumeTrue(Files.exists(file), "the Graphify data is absent");
        db.importFiles(name, ImportRequest.builder().graph(file).build(), ImportProgress.NONE);
        assertThat(row("USE `" + name
                        + "` CALL weak_components(id_property => 'id') YIELD value RETURN count(DISTINCT value)"))
                .containsExactly(components);
    }

    private static List<Object> row(String query) {
        return db.execute(query).single().values();
    }

    private static QueryOptions load(String input, boolean undirected, String graph) throws IOException {
        Set<Long> vertices = new TreeSet<>();
        List<List<Number>> edges = new ArrayList<>();
        boolean hasEdgeFile = Files.exists(GRAPHALYTICS.resolve(input + ".e"));
        for (String[] line : lines(hasEdgeFile ? input + ".v" : input)) {
            long from = Long.parseLong(line[0]);
            vertices.add(from);
            for (int i = 1; i < line.length; i++) {
                long to = Long.parseLong(line[i]);
                vertices.add(to);
                if (!undirected || !edges.contains(List.of(to, from, 1))) {
                    edges.add(List.of(from, to, 1));
                }
            }
        }
        for (String[] line : hasEdgeFile ? lines(input + ".e") : List.<String[]>of()) {
            edges.add(List.of(Long.valueOf(line[0]), Long.valueOf(line[1]), Double.valueOf(line[2])));
        }
        db.execute("CREATE GRAPH " + graph);
        QueryOptions options = QueryOptions.DEFAULT.withGraph(graph);
        // Descending, so that element IDs and the property disagree.
        db.execute("FOR i IN $ids ORDER BY i DESC INSERT (:V {id: i})", Map.of("ids", List.copyOf(vertices)), options);
        db.execute(
                "FOR e IN $edges MATCH (a:V {id: e[0]}), (b:V {id: e[1]}) INSERT (a)-[:E {weight: e[2]}]->(b)",
                Map.of("edges", edges),
                options);
        return options;
    }

    private static List<String[]> lines(String file) throws IOException {
        return Files.readAllLines(GRAPHALYTICS.resolve(file)).stream()
                .filter(line -> !line.isBlank())
                .map(line -> line.strip().split("\\s+", -1))
                .toList();
    }
}
