package dev.pergola.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.Pergola;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.VertexFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The nine queries of LDBC's Labelled Subgraph Query Benchmark, on its data, against counts known from outside. */
class LsqbTest {
    private static final Path DATA = Path.of(System.getProperty("pergola.root"), "..", "shared", "data", "lsqb");

    private static final String TAGGED = "MATCH (:Tag)<-[:hasTag]-(m:Message)-[:hasCreator]->(:Person)";
    private static final String RETAGGED =
            "MATCH (t:Tag)<-[:hasTag]-(:Message)<-[:replyOf]-(c:Comment)-[:hasTag]->(u:Tag) WHERE t <> u";
    private static final String INTERESTED =
            "MATCH (a:Person)-[:knows]-(:Person)-[:knows]-(c:Person)-[:hasInterest]->(:Tag) WHERE a <> c";
    private static final String AT_HOME = "MATCH (%s:Person)-[:isLocatedIn]->(:City)-[:isPartOf]->(home:Country) ";

    private static final List<String> PATTERNS = List.of(
            "MATCH (:Country)<-[:isPartOf]-(:City)<-[:isLocatedIn]-(:Person)<-[:hasMember]-(:Forum)"
                    + "-[:containerOf]->(:Post)<-[:replyOf]-(:Comment)-[:hasTag]->(:Tag)-[:hasType]->(:TagClass)",
            "MATCH (a:Person)-[:knows]-(b:Person), (a)<-[:hasCreator]-(:Comment)-[:replyOf]->(:Post)-[:hasCreator]->(b)",
            AT_HOME.repeat(3).formatted("a", "b", "c") + "MATCH (a)-[:knows]-(b)-[:knows]-(c)-[:knows]-(a)",
            TAGGED + ", (m)<-[:likes]-(:Person), (m)<-[:replyOf]-(:Comment)",
            RETAGGED,
            INTERESTED,
            TAGGED + " OPTIONAL MATCH (m)<-[:likes]-(:Person) OPTIONAL MATCH (m)<-[:replyOf]-(:Comment)",
            RETAGGED + " AND NOT EXISTS { (c)-[:hasTag]->(t) }",
            INTERESTED + " AND NOT EXISTS { (a)-[:knows]-(c) }");

    @ParameterizedTest
    @CsvSource({"sfexample, 8 3 6 8 3 8 11 2 4", "sf0.003, 20608 281 0 3047 4973 33201 7188 2436 23669"})
    void countsTheKnownMatches(String size, String counts, @TempDir Path folder) throws IOException {
        assumeTrue(Files.isDirectory(DATA), "the LSQB data is absent");
        try (Pergola db = Pergola.open(folder)) {
            db.importFiles(request(DATA.resolve(size + "-projected-fk")));
            assertThat(PATTERNS.stream()
                            .map(pattern -> db.execute(pattern + " RETURN count(*)")
                                            .rows()
                                            .get(0)
                                            .get(0) + ""))
                    .containsExactly(counts.split(" ", -1));
            assertThat(db.execute("EXPLAIN " + TAGGED + " RETURN m").rows().toString())
                    .contains("(fresh)");
        }
    }

    private static ImportRequest request(Path data) throws IOException {
        ImportRequest.Builder request = ImportRequest.builder();
        try (Stream<Path> files = Files.list(data)) {
            for (Path file : files.sorted().toList()) {
                String name = file.getFileName().toString().replace(".csv", "");
                if (name.contains("_")) {
                    request.edges(EdgeFile.of(file));
                } else {
                    boolean message = name.equals("Post") || name.equals("Comment");
                    request.vertices(new VertexFile(file, message ? List.of(name, "Message") : List.of(name)));
                }
            }
        }
        return request.build();
    }
}
