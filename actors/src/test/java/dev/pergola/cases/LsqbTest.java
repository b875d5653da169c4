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
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The nine queries of LDBC's Labelled Subgraph Query Benchmark, on its data as a graph and as tables, against counts known from outside. */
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

    /** Each with its label, and the column and table of each end. */
    private static final String EDGE_TABLES = """
            City isPartOf id City ispartof_country Country
            Person isLocatedIn id Person islocatedin_city City
            Forum_hasMember_Person hasMember id Forum hasmember_person Person
            Post containerOf forum_containerof Forum id Post
            Post hasCreator id Post hascreator_person Person
            Comment hasCreator id Comment hascreator_person Person
            Comment replyOf id Comment replyof_post Post
            Comment replyOf id Comment replyof_comment Comment
            Comment_hasTag_Tag hasTag id Comment hastag_tag Tag
            Post_hasTag_Tag hasTag id Post hastag_tag Tag
            Tag hasType id Tag hastype_tagclass TagClass
            Person_knows_Person knows person1id Person person2id Person
            Person_likes_Comment likes id Person likes_comment Comment
            Person_likes_Post likes id Person likes_post Post
            Person_hasInterest_Tag hasInterest id Person hasinterest_tag Tag""";

    @ParameterizedTest
    @CsvSource({"sfexample, 8 3 6 8 3 8 11 2 4", "sf0.003, 20608 281 0 3047 4973 33201 7188 2436 23669"})
    void countsTheKnownMatches(String size, String counts, @TempDir Path folder) throws IOException {
        assumeTrue(Files.isDirectory(DATA), "the LSQB data is absent");
        try (Pergola db = Pergola.open(folder)) {
            db.importFiles(request(DATA.resolve(size + "-projected-fk")));
            assertThat(counts(db, pattern -> pattern + " RETURN count(*)")).isEqualTo(counts);
            importTables(db, DATA.resolve(size + "-merged-fk"));
            assertThat(counts(db, pattern -> "USE lsqb " + pattern + " RETURN count(*)"))
                    .isEqualTo(counts);
            assertThat(counts(db, LsqbTest::inSql)).isEqualTo(counts);
            assertThat(db.execute("EXPLAIN " + TAGGED + " RETURN m").rows().toString())
                    .contains("(fresh)");
        }
    }

    private static String counts(Pergola db, UnaryOperator<String> queryOf) {
        return PATTERNS.stream()
                .map(pattern -> db.execute(queryOf.apply(pattern)).single().get(0) + "")
                .collect(Collectors.joining(" "));
    }

    /** {@code GRAPH_TABLE} has one {@code MATCH}, so optional ones become outer joins. */
    private static String inSql(String pattern) {
        String[] parts = pattern.split(" OPTIONAL ", -1);
        String table = "GRAPH_TABLE (lsqb %s COLUMNS (" + (parts.length > 1 ? "element_id(m)" : "1") + " AS m)) ";
        StringBuilder query =
                new StringBuilder("SELECT count(*) FROM " + table.formatted(parts[0].replace(" MATCH", ",")) + "t0");
        for (int i = 1; i < parts.length; i++) {
            query.append(" LEFT JOIN " + table.formatted(parts[i]) + "t" + i + " USING (m)");
        }
        return query.toString();
    }

    /** Half of the ends get their index from the mapping's own warnings, and the others are left to the fallback. */
    private static void importTables(Pergola db, Path data) throws IOException {
        try (Stream<Path> files = Files.list(data)) {
            for (Path file : files.sorted().toList()) {
                String name = file.getFileName().toString().replace(".csv", "");
                if (!name.matches(".*(University|Company|Continent|Forum_hasTag).*")) {
                    db.importTable(name, file, name.contains("_") ? new String[0] : new String[] {"id"});
                }
            }
        }
        String edges = EDGE_TABLES
                .lines()
                .map(line ->
                        "%1$s AS %1$s_%2$s_%4$s_%6$s SOURCE KEY (%3$s) REFERENCES %4$s DESTINATION KEY (%5$s) REFERENCES %6$s LABEL %2$s NO PROPERTIES"
                                .formatted((Object[]) line.split(" ", -1)))
                .collect(Collectors.joining(", "));
        List<String> warnings = db.execute(
                        "CREATE PROPERTY GRAPH lsqb VERTEX TABLES (Country, City, Person, Forum, Tag, TagClass,"
                                + " Post DEFAULT LABEL LABEL Message PROPERTIES (id), Comment DEFAULT LABEL LABEL Message PROPERTIES (id))"
                                + " EDGE TABLES (" + edges + ")")
                .summary()
                .warnings();
        for (int i = 0; i < warnings.size(); i += 2) {
            db.execute(warnings.get(i).substring(warnings.get(i).indexOf("CREATE INDEX")));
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
