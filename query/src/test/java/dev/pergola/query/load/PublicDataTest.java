package dev.pergola.query.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.ElementKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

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
        ImportRequest.Builder request = ImportRequest.builder();
        long vertices = 0;
        long edges = 0;
        try (Stream<Path> files = Files.list(data("lsqb/sf0.003-projected-fk"))) {
            for (Path file : files.sorted().toList()) {
                long rows = Files.readAllLines(file).size() - 1L;
                if (file.getFileName().toString().contains("_")) {
                    request.edges(EdgeFile.of(file));
                    edges += rows;
                } else {
                    request.vertices(VertexFile.of(file));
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

    private static Path data(String name) {
        Path folder = Path.of(System.getProperty("pergola.root"), "../shared/data", name);
        assumeTrue(Files.isDirectory(folder), "no public data");
        return folder;
    }
}
