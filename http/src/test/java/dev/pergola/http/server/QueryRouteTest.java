package dev.pergola.http.server;

import static dev.pergola.http.server.TestServer.ENDLESS;
import static dev.pergola.http.server.TestServer.NDJSON;
import static dev.pergola.http.server.TestServer.THOUSAND;
import static dev.pergola.http.server.TestServer.assertProblem;
import static dev.pergola.http.server.TestServer.await;
import static dev.pergola.http.server.TestServer.json;
import static dev.pergola.http.server.TestServer.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.budget.MemoryPool;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryRouteTest {
    private static final int MIB = 1 << 20;
    private static final String MANY = "FOR a IN $n FOR b IN $n FILTER b < 50 RETURN a, b";

    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path folder) {
        server = new TestServer(TestServer.OPTIONS.withCeiling(Limit.ROWS, 60_000), folder.resolve("db"));
        assertThat(server.query("CREATE UNIQUE INDEX one ON VERTEX Sea (name); INSERT (:Sea {name: 'North'})")
                        .statusCode())
                .isEqualTo(200);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void answersWithColumnsRowsWarningsAndCounts() {
        HttpResponse<String> response =
                server.query("INSERT (:River {name: 'Elbe'}); MATCH (r:River) RETURN r.name, r.nmae AS typo");
        JsonNode reply = json(response.body());
        assertThat(response.headers().firstValue("Content-Type")).hasValue("application/json");
        assertThat(reply.get("columns")).isEqualTo(json("[\"r.name\", \"typo\"]"));
        assertThat(reply.get("rows")).isEqualTo(json("[[\"Elbe\", null]]"));
        assertThat(reply.at("/warnings/0").asText()).contains("nmae");
        assertThat(reply.at("/stats/verticesCreated").asLong()).isEqualTo(1);
    }

    @Test
    void replaysARequestIdAndRefusesItForOtherContent() {
        Map<String, String> request = Map.of("query", "INSERT (:Lake); INSERT (:Lake)", "requestId", "lakes");
        JsonNode first = json(TestServer.send(server.post(request)).body());
        JsonNode again = json(TestServer.send(server.post(request)).body());

        assertThat(first.has("replayed")).isFalse();
        assertThat(again.get("replayed").asBoolean()).isTrue();
        assertThat(again.at("/stats/replayed").asBoolean()).isTrue();
        assertThat(again.at("/stats/verticesCreated").asLong()).isEqualTo(2);
        assertThat(json(server.query("MATCH (l:Lake) RETURN count(l)").body()).get("rows"))
                .isEqualTo(json("[[2]]"));
        TestServer.assertProblem(
                TestServer.send(server.post(Map.of("query", "INSERT ()", "requestId", "lakes"))),
                409,
                "request_conflict");
        TestServer.assertProblem(server.query("START TRANSACTION; INSERT (:Lake)"), 400, "invalid_transaction_state");
    }

    @Test
    void carriesEveryKindOfParameter() {
        HttpResponse<String> response = send(server.post("""
                {"query": "RETURN $all", "params": {"all": [9007199254740993, 1.0, "é😀", null, {"k": true},
                 {"$datetime": "2024-03-01T13:00:00+01:00"}, {"$blob": "AQL/"}]}}"""));
        assertThat(response.body())
                .contains("[[[9007199254740993,1.0,\"é😀\",null,{\"k\":true},\"2024-03-01T12:00:00Z\",\"AQL/\"]]]");
    }

    @Test
    void aResultOfManyBatchesIsTheSameInBothForms() {
        Map<String, ?> request = Map.of("query", MANY, "params", THOUSAND);
        JsonNode rows = json(send(server.post(request)).body()).get("rows");
        HttpResponse<String> streamed = send(server.post(request).header("Accept", NDJSON));
        List<JsonNode> lines = streamed.body().lines().map(TestServer::json).toList();

        assertThat(streamed.headers().firstValue("Content-Type")).hasValue(NDJSON);
        assertThat(rows.size()).isEqualTo(50_000);
        assertThat(lines.get(0)).isEqualTo(json("{\"columns\": [\"a\", \"b\"]}"));
        assertThat(lines.subList(1, lines.size() - 1)).containsExactlyElementsOf(rows);
        assertThat(lines.get(lines.size() - 1).get("done").asBoolean()).isTrue();
        await("the reply's memory is given back", () -> MemoryPool.PROCESS.used() == 0);
    }

    @Test
    void streamsToAClientThatHasNoChunks() throws IOException {
        try (Socket socket =
                server.connect(server.rawQuery("HTTP/1.0", NDJSON, Map.of("query", MANY, "params", THOUSAND)))) {
            String reply = new String(socket.getInputStream().readAllBytes(), UTF_8);
            assertThat(reply.lines().filter(line -> line.startsWith("[")).count())
                    .isEqualTo(50_000);
            assertThat(reply.lines().reduce("", (before, line) -> line)).startsWith("{\"done\":true");
        }
    }

    @Test
    void aFailureAfterManyRowsIsAProblemOrTheLastLine() {
        Map<String, ?> request = Map.of("query", ENDLESS + "RETURN d", "params", THOUSAND);
        assertThat(assertProblem(send(server.post(request)), 422, "budget_exceeded"))
                .contains("60000");

        List<String> lines = send(server.post(request).header("Accept", NDJSON))
                .body()
                .lines()
                .toList();
        assertThat(lines.size()).isGreaterThan(1000);
        assertThat(json(lines.get(lines.size() - 1)).at("/error/code").asText()).isEqualTo("budget_exceeded");
    }

    @Test
    void aJsonReplyStaysWithinTheMemoryBudget() {
        Map<String, ?> request = Map.of(
                "query",
                MANY + ", '" + "x".repeat(100) + "' AS filler",
                "params",
                THOUSAND,
                "budget",
                Map.of("maxMemoryBytes", 2 * MIB));
        assertThat(assertProblem(send(server.post(request)), 422, "budget_exceeded"))
                .contains(NDJSON);
        assertThat(send(server.post(request).header("Accept", NDJSON)).body()).contains("\"done\":true");
        await("the reply's memory is given back", () -> MemoryPool.PROCESS.used() == 0);
    }

    @Test
    void aBudgetCannotPassTheCeiling() {
        Map<String, ?> more = Map.of("maxRows", 1_000_000);
        assertThat(assertProblem(
                        send(server.post(Map.of("query", ENDLESS + "RETURN d", "params", THOUSAND, "budget", more))),
                        422,
                        "budget_exceeded"))
                .contains("60000");
        assertThat(send(server.post(Map.of("query", "RETURN 1", "budget", more)))
                        .body())
                .contains("maxRows was lowered from 1000000 to the server's ceiling, 60000.");
    }

    @Test
    void aRunawayQueryTimesOut() {
        Map<String, ?> request = Map.of(
                "query", ENDLESS + "RETURN sum(a + b * c - d)", "params", THOUSAND, "budget", Map.of("timeoutMs", 50));
        assertProblem(send(server.post(request)), 422, "timeout");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            400 | syntax_error     | line 1      | {"query": "MATCH (a RETURN a"}
            400 | arithmetic_error | zero        | {"query": "RETURN 1 / 0"}
            409 | unique_violation | North       | {"query": "INSERT (:Sea {name: 'North'})"}
            404 | graph_not_found  | other       | {"query": "MATCH (a) RETURN a", "graph": "other"}
            400 | invalid_argument | is empty    | ``
            400 | invalid_argument | not JSON    | RETURN 1
            400 | invalid_argument | object      | ["RETURN 1"]
            400 | invalid_argument | "query"     | {}
            400 | invalid_argument | be text     | {"query": 1}
            400 | invalid_argument | "param"     | {"query": "RETURN 1", "param": {}}
            400 | invalid_argument | "params"    | {"query": "RETURN 1", "params": [1]}
            400 | invalid_argument | 64-bit      | {"query": "RETURN $a", "params": {"a": 9223372036854775808}}
            400 | invalid_argument | "timeout"   | {"query": "RETURN 1", "budget": {"timeout": 5}}
            400 | invalid_argument | be integer  | {"query": "RETURN 1", "budget": {"timeoutMs": 0.5}}
            400 | invalid_argument | 1 or more   | {"query": "RETURN 1", "budget": {"maxRows": 0}}
            400 | invalid_argument | request ID  | {"query": "INSERT ()", "requestId": ""}
            """)
    void refusesWithTheSameProblemInBothForms(int status, String code, String detail, String body) {
        assertThat(assertProblem(send(server.post(body)), status, code)).contains(detail);
        assertProblem(send(server.post(body).header("Accept", NDJSON)), status, code);
    }

    @Test
    void aParameterMayNestTwoHundredLevels() {
        String start = "{\"query\": \"RETURN $a\", \"params\": {\"a\": ";
        assertThat(send(server.post(start + "[".repeat(200) + "]".repeat(200) + "}}"))
                        .statusCode())
                .isEqualTo(200);
        assertProblem(send(server.post(start + "[".repeat(201) + "]".repeat(201) + "}}")), 422, "limit_exceeded");
    }

    @Test
    void aBodyMayHaveEightMebibytesWhetherOrNotItStatesItsLength() {
        String query = "{\"query\": \"RETURN 1\"}";
        for (int excess = 0; excess <= 1; excess++) {
            byte[] body = (query + " ".repeat(8 * MIB - query.length() + excess)).getBytes(UTF_8);
            for (HttpRequest.BodyPublisher sent : List.of(
                    BodyPublishers.ofByteArray(body),
                    BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))) {
                HttpResponse<String> response = send(server.post("").POST(sent));
                if (excess == 0) {
                    assertThat(response.statusCode()).isEqualTo(200);
                } else {
                    assertThat(assertProblem(response, 413, "limit_exceeded")).contains("8 MiB");
                }
            }
        }
    }

    @Test
    void unknownAddressesAndMethodsAreProblems() {
        assertProblem(send(server.post("{}").uri(server.at("/v2/query"))), 404, "not_found");
        assertProblem(send(server.post("{}").uri(server.at("/v1/db/other/query"))), 404, "database_not_found");
        HttpResponse<String> wrongMethod = send(server.post("").GET());
        assertProblem(wrongMethod, 405, "invalid_argument");
        assertThat(wrongMethod.headers().firstValue("Allow")).hasValue("POST");
    }

    @Test
    void whatIsNotHttpIsAProblemToo() throws IOException {
        try (Socket socket = server.connect("GET /%zz HTTP/1.1\r\n\r\n")) {
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 400")
                    .contains("application/problem+json", "\"code\":\"invalid_argument\"");
        }
    }

    @Test
    void onlyHealthAnswersWithoutTheToken() {
        assertThat(send(HttpRequest.newBuilder(server.at("/health"))).body()).isEqualTo("{\"status\":\"ok\"}\n");
        assertProblem(send(HttpRequest.newBuilder(server.at("/v1/db/other/query"))), 401, "unauthorized");
        for (String wrong : List.of("Bearer", "Bearer test-toke", "Bearer test-token2", "Basic test-token")) {
            HttpResponse<String> response =
                    send(server.post(Map.of("query", "INSERT (:Intruder)")).setHeader("Authorization", wrong));
            assertProblem(response, 401, "unauthorized");
            assertThat(response.headers().firstValue("WWW-Authenticate")).hasValue("Bearer");
        }
        assertThat(server.query("MATCH (i:Intruder) RETURN count(*)").body()).contains("\"rows\":[[0]]");
    }
}
