package dev.pergola.http.server;

import static dev.pergola.http.server.TestServer.assertProblem;
import static dev.pergola.http.server.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WeightedPathRouteTest {
    private static TestServer server;
    private static JsonNode ids;

    @BeforeAll
    static void start(@TempDir Path folder) {
        server = new TestServer(folder.resolve("db"));
        ids = json(server.query("INSERT (s)-[:R {w: 1}]->(x)-[:R {w: 2}]->(t), (s)-[:S {w: 9, bad: -1}]->(t)"
                                + " RETURN element_id(s), element_id(x), element_id(t)")
                        .body())
                .at("/rows/0");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void answersOneRoute() {
        JsonNode path = json(ask("'source': S, 'target': T, 'weight': 'w', 'algorithm': 'bidirectional_dijkstra'")
                        .body())
                .get("path");
        assertThat(path.get("cost").toString()).isEqualTo("3");
        assertThat(path.get("vertices")).isEqualTo(ids);
        assertThat(path.get("edges")).hasSize(2);
        assertThat(path.get("algorithm").asText()).isEqualTo("bidirectional_dijkstra");
        assertThat(path.get("expandedEdges").asLong()).isPositive();
        assertThat(cost("'source': S, 'target': T, 'weight': 'w', 'maxHops': 1"))
                .isEqualTo("9");
        assertThat(cost("'source': T, 'target': S, 'weight': 'w', 'labels': ['S'], 'direction': 'in'"))
                .isEqualTo("9");
        assertThat(ask("'source': S, 'target': T, 'weight': 'w', 'maxCost': 2.5")
                        .body())
                .startsWith("{\"path\":null,");
    }

    @Test
    void answersABatchInOrder() {
        JsonNode paths = json(ask("'weight': 'w', 'routes': [{'source': T, 'target': S}, {'source': S, 'target': T},"
                                + " {'source': S, 'target': S}]")
                        .body())
                .get("paths");
        assertThat(paths).extracting(path -> path.path("cost").asText("none")).containsExactly("none", "3", "0");
    }

    @Test
    void refusesWithTheCodeOfTheFault() {
        assertProblem(ask("'source': S, 'target': 77, 'weight': 'w'"), 404, "vertex_not_found");
        assertProblem(ask("'source': S, 'target': T, 'weight': 'bad'"), 400, "weight_missing");
        assertProblem(
                ask("'source': S, 'target': T, 'weight': 'w', 'budget': {'maxExpandedEdges': 1}"),
                422,
                "budget_exceeded");
        assertProblem(post("nowhere", "'source': S, 'target': T, 'weight': 'w'"), 404, "graph_not_found");
        assertProblem(ask("'source': S, 'target': T"), 400, "invalid_argument");
        assertProblem(ask("'source': S, 'target': T, 'weight': 'w', 'maxHops': -1"), 400, "invalid_argument");
        assertProblem(ask("'source': S, 'routes': [], 'weight': 'w'"), 400, "invalid_argument");
        assertThat(assertProblem(ask("'routes': [], 'weight': 'w', 'algorithm': 'best'"), 400, "invalid_argument"))
                .contains("dijkstra, a_star");
    }

    private static String cost(String fields) {
        return json(ask(fields).body()).at("/path/cost").toString();
    }

    private static HttpResponse<String> ask(String fields) {
        return post("main", fields);
    }

    /** S and T stand for the IDs of the two ends. */
    private static HttpResponse<String> post(String graph, String fields) {
        String body =
                fields.replace('\'', '"').replace(": S", ": " + ids.get(0)).replace(": T", ": " + ids.get(2));
        return TestServer.send(server.post("{" + body + "}")
                .uri(URI.create(server.server.urls().get(0) + "/graphs/" + graph + "/weighted-shortest-path")));
    }
}
