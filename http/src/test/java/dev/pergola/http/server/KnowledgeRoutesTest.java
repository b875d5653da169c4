package dev.pergola.http.server;

import static dev.pergola.http.server.TestServer.assertProblem;
import static dev.pergola.http.server.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KnowledgeRoutesTest {
    private static final String BY = "'provenance': {'producer': 'test'}";
    private static final String BELIEF = "'confidence': 0.8, 'valid_from': '2020-01-01', " + BY;
    private static final String BATCH = "'requestId': 'r', 'elements': ["
            + "{'kind': 'Alias', 'id': 'a', 'name': 'A', " + BY + "},"
            + "{'kind': 'Entity', 'id': 'e', 'name': 'E', " + BY + "},"
            + "{'kind': 'Claim', 'id': 'c', 'literal': 7, " + BELIEF + "},"
            + "{'kind': 'Source', 'id': 's', 'document': {'container': 'x', 'id': 'y', 'version': 1}, " + BY + "},"
            + "{'kind': 'ALIAS_OF', 'from': 'a', 'to': 'e', " + BELIEF + "},"
            + "{'kind': 'ASSERTS', 'from': 'e', 'to': 'c', " + BELIEF + "},"
            + "{'kind': 'SUPPORTED_BY', 'from': 'c', 'to': 's', " + BELIEF + "}]";

    @Test
    void writesAsksAndRetractsInTheNamedGraph(@TempDir Path folder) {
        try (TestServer server = new TestServer(folder.resolve("db"))) {
            server.query("CREATE GRAPH other; CREATE GRAPH facts");
            assertThat(json(post(server, "batch", BATCH).body()).get("versions"))
                    .hasSize(7);
            assertThat(post(server, "batch", BATCH).body()).contains("\"replayed\":true");
            String faulty = BATCH.replace("0.8", "8");
            assertProblem(post(server, "batch", faulty), 409, "request_conflict");
            assertThat(assertProblem(post(server, "batch", faulty.replace("'r'", "'other'")), 400, "invalid_argument"))
                    .contains("4 violations");

            assertThat(chains(server, "shortest-chain", "'id': 'a'")
                            .at("/0/vertices")
                            .findValuesAsText("kind"))
                    .containsExactly("Alias", "Entity", "Claim", "Source");
            assertThat(chains(server, "stances", "'id': 'c'").at("/0/supports").asBoolean())
                    .isTrue();
            assertThat(chains(server, "evidence", "'id': 'e', 'confidence': 0.9"))
                    .isEmpty();
            assertProblem(
                    post(server, "evidence", "'id': 'e', 'budget': {'maxExpandedEdges': 1}"), 422, "budget_exceeded");
            assertThat(chains(server, "evidence", "'id': 'e', 'limit': 1")).hasSize(1);
            assertProblem(post(server, "evidence", "'id': 'e', 'limit': 0"), 400, "invalid_argument");
            assertProblem(post(server, "evidence", "'id': 'c'"), 404, "vertex_not_found");

            assertThat(post(server, "retract", "'id': 'c', 'at': '2022-01-01', 'producer': 'test'")
                            .body())
                    .startsWith("{\"retracted\":true}");
            assertThat(chains(server, "evidence", "'id': 'e'")).isEmpty();
            assertThat(chains(server, "evidence", "'id': 'e', 'at': '2021-12-31T23:59:59Z'"))
                    .hasSize(1);
        }
    }

    private static JsonNode chains(TestServer server, String question, String fields) {
        return json(post(server, question, fields).body()).required("chains");
    }

    private static HttpResponse<String> post(TestServer server, String route, String fields) {
        return TestServer.send(server.post("{" + fields.replace('\'', '"') + "}")
                .uri(server.at("/v1/db/db/graphs/facts/knowledge/" + route)));
    }
}
