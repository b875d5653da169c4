package dev.pergola.cases;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.Pergola;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.VertexFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Questions about Kelvin Lawrence's air routes 1.0, whose answers are known from outside. */
public final class AirRoutes {
    private static final Path DATA = Path.of(System.getProperty("pergola.root"), "..", "shared", "data", "air-routes");
    private static final String GRAPH = "air";

    private AirRoutes() {}

    /** Imports the data into a new graph and asks through the endpoint. Skips the test if the data is absent. */
    public static void check(Pergola db, Endpoint endpoint) {
        assumeTrue(Files.isDirectory(DATA), "the air routes data is absent");
        ImportRequest request = ImportRequest.builder()
                .vertices(VertexFile.of(DATA.resolve("air-routes-latest-nodes.csv")))
                .edges(EdgeFile.of(DATA.resolve("air-routes-latest-edges.csv")))
                .build();
        db.importFiles(GRAPH, request, ImportProgress.NONE);
        assertAll(questions().map(step -> () -> step.check(endpoint, GRAPH)));
    }

    private static Stream<Step> questions() {
        String austin = "(a:airport {code: 'AUS'})";
        String toLosAngeles = "(z:airport {code: 'LAX'})";
        String toAgra = "(:airport {code: 'AGR'})";
        return Stream.of(
                ask("MATCH (v) RETURN count(*)", "3749"),
                ask("MATCH (v:airport) RETURN count(*), sum(v.runways)", "3504 | 4980"),
                ask("MATCH ()-[e]->() RETURN count(e)", "57645"),
                ask("MATCH ()-[r:route]->() RETURN count(*), max(r.dist)", "50637 | 9526"),
                ask("MATCH " + austin + "-[:route]->() RETURN count(*)", "98"),
                ask("MATCH (a)-[:route]->() RETURN a.code, count(*) AS n ORDER BY n DESC LIMIT 1", "FRA | 310"),
                ask("MATCH " + austin + "-[:route]->{2}(b) RETURN count(DISTINCT b)", "1044"),
                ask("MATCH " + austin + "-[:route]->" + toLosAngeles + " RETURN count(*)", "1"),
                ask("MATCH " + austin + "-[:route]->{2}" + toLosAngeles + " RETURN count(*)", "73"),
                ask(
                        "MATCH " + austin + "-[:route]->(b)-[:route]->(c)-[:route]->" + toLosAngeles
                                + " WHERE b <> z AND c <> a RETURN count(*)",
                        "4717"),
                ask(
                        "MATCH " + austin + "-[:route]->(b)-[:route]->(c)-[:route]->(d)-[:route]->" + toLosAngeles
                                + " WHERE b <> z AND c <> a AND c <> z AND d <> a AND d <> b RETURN count(*)",
                        "325165"),
                ask("MATCH " + austin + "-[:route]->{1,3}" + toAgra + " RETURN count(*)", "6"),
                ask("MATCH p = ANY SHORTEST " + austin + "-[:route]->+" + toAgra + " RETURN path_length(p)", "3"),
                ask(
                        "MATCH (a)-[r:route]->(b) RETURN a.code, b.code, r.dist ORDER BY r.dist DESC LIMIT 2",
                        "SIN | JFK | 9526",
                        "JFK | SIN | 9526"),
                ask(
                        "MATCH p = ACYCLIC " + austin + "-[:route]->{1,4}" + toLosAngeles
                                + " RETURN path_length(p), count(*)",
                        "1 | 1",
                        "2 | 73",
                        "3 | 4717",
                        "4 | 325165"),
                ask("MATCH ALL SHORTEST " + austin + "-[:route]->+" + toAgra + " RETURN count(*)", "6"),
                ask(
                        "FOR code IN ['LHR', 'WLG', 'SYD', 'AGR'] MATCH p = ANY CHEAPEST " + austin
                                + "-[r:route COST r.dist]->+(:airport {code: code}) RETURN code, path_cost(p)",
                        "LHR | 4893",
                        "WLG | 7856",
                        "SYD | 8719",
                        "AGR | 9176"),
                ask("MATCH ACYCLIC " + austin + "-[:route]->*(b) RETURN count(DISTINCT b)", "3462"),
                ask("MATCH ANY SHORTEST " + austin + "-[:route]->*(b) RETURN count(*)", "3462"));
    }

    private static Step ask(String query, String... rows) {
        return new Step("air routes", query, Map.of("rows", List.of(rows)));
    }
}
