package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.query.format.JsonValueReader;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.ElementKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Published graphs with known counts. They are not part of the project, and the tests are skipped without them. */
class PublicDataTest extends ImportFixture {

    @Test
    void loadsAirRoutes() {
        Path data = data("air-routes");
        try (ImportedGraph graph = imports.load(ImportRequest.builder()
                .vertices(VertexFile.of(data.resolve("air-routes-latest-nodes.csv")))
                .edges(EdgeFile.of(data.resolve("air-routes-latest-edges.csv"))))) {
            assertThat(graph.vertices()).hasSize(3749);
            assertThat(graph.count(ElementKind.VERTEX, "airport")).isEqualTo(3504);
            assertThat(graph.count(ElementKind.EDGE, "route")).isEqualTo(50_637);
            assertThat(graph.edgeLines(Direction.IN, "code"))
                    .hasSize(57_645)
                    .filteredOn(line -> line.startsWith("AUS route "))
                    .hasSize(98);
            assertThat(graph.column("runways").stream()
                            .filter(Objects::nonNull)
                            .mapToLong(Long.class::cast)
                            .sum())
                    .isEqualTo(4980);
            assertThat(graph.summary.warnings()).isEmpty();
        }
    }

    @Test
    void loadsRoads() {
        Path data = data("roads");
        try (ImportedGraph graph = imports.load(ImportRequest.builder()
                .vertices(VertexFile.of(data.resolve("nodes.csv"), "Junction"))
                .edges(EdgeFile.of(data.resolve("edges.csv"), "ROAD")))) {
            assertThat(graph.vertices()).hasSize(3778);
            assertThat(graph.edges(Direction.OUT))
                    .hasSize(10_588)
                    .filteredOn(edge -> edge.source() == edge.target())
                    .hasSize(21);
            assertThat(graph.edgeLines(Direction.OUT, "id")).contains("86035705 ROAD 4762169309 {length_m=21.718}");
        }
    }

    @Test
    void loadsEveryFileOfLsqbWithAnElementForEachLine() throws IOException {
        ImportRequest.Builder request = ImportRequest.builder().graph(data("lsqb/sf0.003-projected-fk"));
        long vertices = 0;
        long edges = 0;
        try (Stream<Path> files = Files.list(data("lsqb/sf0.003-projected-fk"))) {
            for (Path file : files.sorted().toList()) {
                long rows = Files.readAllLines(file).size() - 1L;
                if (file.getFileName().toString().contains("_")) {
                    edges += rows;
                } else {
                    vertices += rows;
                }
            }
        }
        try (ImportedGraph graph = imports.load(request)) {
            assertThat(graph.vertices()).hasSize((int) vertices);
            assertThat(graph.edges(Direction.IN)).hasSize((int) edges);
            assertThat(graph.count(ElementKind.VERTEX, "Person")).isEqualTo(50);
            assertThat(graph.summary.edgesByLabel()).containsEntry("knows", 88L).containsEntry("replyOf", 1112L);
        }
    }

    @Test
    void loadsTheOtherFolderOfLsqb() {
        try (ImportedGraph graph = imports.load(ImportRequest.builder().graph(data("lsqb/sfexample-projected-fk")))) {
            assertThat(graph.summary.verticesByLabel()).containsEntry("Person", 5L);
            assertThat(graph.summary.edgesByLabel()).containsEntry("knows", 6L);
        }
    }

    @Test
    void loadsAirRoutesFromGraphMl() {
        Path file = data("air-routes").resolve("air-routes-small-latest.graphml");
        try (ImportedGraph graph = imports.load(ImportRequest.builder().graph(file))) {
            assertThat(graph.summary.verticesByLabel()).isEqualTo(Map.of("version", 1L, "airport", 46L));
            assertThat(graph.summary.edgesByLabel()).isEqualTo(Map.of("route", 1390L));
            assertThat(graph.edgeLines(Direction.OUT, "code")).contains("ATL route AUS {dist=809, id=291}");
            assertThat(graph.summary.warnings()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"httpx.json, 144, 330", "rsl-siege-manager.json, 1886, 3876"})
    void loadsGraphifyWithItsTrueDirections(String name, long vertices, int edges) throws IOException {
        Path file = data("graphify").resolve(name);
        Map<?, ?> document = (Map<?, ?>) JsonValueReader.PLAIN.read(Files.readAllBytes(file), name);
        List<String> expected = ((List<?>) document.get("links"))
                .stream()
                        .map(link -> (Map<?, ?>) link)
                        .map(link -> link.get(link.containsKey("_src") ? "_src" : "source") + " " + link.get("relation")
                                + " " + link.get(link.containsKey("_tgt") ? "_tgt" : "target") + " {confidence="
                                + link.get("confidence"))
                        .sorted()
                        .toList();
        try (ImportedGraph graph = imports.load(ImportRequest.builder().graph(file))) {
            assertThat(graph.summary.verticesByLabel()).isEqualTo(Map.of("Node", vertices));
            assertThat(graph.column("label")).doesNotContainNull();
            assertThat(graph.edgeLines(Direction.OUT, "id").stream()
                            .map(line -> line.split(",", 2)[0])
                            .sorted()
                            .toList())
                    .hasSize(edges)
                    .isEqualTo(expected);
        }
    }

    @Test
    void loadsEveryGraphOfGraphalytics() throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(data("graphalytics"))) {
            files = all.filter(file -> file.toString().matches(".*(-input|\\.e)"))
                    .toList();
        }
        assertThat(files).hasSize(16);
        for (Path file : files) {
            List<List<String>> lines = Files.readAllLines(file).stream()
                    .filter(line -> !line.isBlank())
                    .map(line -> List.of(line.strip().split(" +")))
                    .toList();
            ImportRequest.Builder request = ImportRequest.builder().graph(file);
            long vertices = lines.stream().flatMap(List::stream).distinct().count();
            long edges = lines.stream().mapToLong(line -> line.size() - 1L).sum();
            if (file.toString().endsWith(".e")) {
                Path vertexList = Path.of(file.toString().replaceFirst("e$", "v"));
                request.graph(vertexList);
                vertices = Files.readAllLines(vertexList).size();
                edges = lines.size();
            } else {
                request.format(InputFormat.ADJACENCY);
            }
            try (ImportedGraph graph = imports.load(request)) {
                assertThat(graph.summary.verticesByLabel()).as("%s", file).isEqualTo(Map.of("Node", vertices));
                assertThat(graph.summary.edges()).as("%s", file).isEqualTo(edges);
            }
        }
    }

    private static Path data(String name) {
        Path folder = Path.of(System.getProperty("pergola.root"), "../shared/data", name);
        assumeTrue(Files.isDirectory(folder), "no public data");
        return folder;
    }
}
