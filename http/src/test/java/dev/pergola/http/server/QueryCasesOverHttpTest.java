package dev.pergola.http.server;

import static dev.pergola.http.server.TestServer.JSON;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.pergola.Pergola;
import dev.pergola.cases.AirRoutes;
import dev.pergola.cases.CaseFile;
import dev.pergola.cases.Endpoint;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class QueryCasesOverHttpTest {
    @TempDir
    static Path folder;

    private static TestServer server;

    @BeforeAll
    static void start() {
        server = new TestServer(folder);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @TestFactory
    Stream<DynamicTest> everyCaseHasItsAnswer() {
        return CaseFile.all().stream().flatMap(file -> {
            file.load(QueryCasesOverHttpTest::post);
            return file.tests(QueryCasesOverHttpTest::post);
        });
    }

    @Test
    void answersTheAirRoutesQuestions() {
        try (Pergola shared = Pergola.open(folder)) {
            AirRoutes.check(shared, QueryCasesOverHttpTest::post);
        }
    }

    private static Endpoint.Answer post(String graph, String text, Map<String, Object> parameters) {
        Map<String, Object> request = new HashMap<>(Map.of("query", text, "params", parameters));
        request.put("graph", graph);
        JsonNode reply = TestServer.json(TestServer.send(server.post(request)).body());
        if (reply.has("code")) {
            return new Endpoint.Failure(
                    reply.get("code").asText(), reply.get("detail").asText());
        }
        return new Endpoint.Table(
                JSON.convertValue(reply.get("columns"), new TypeReference<>() {}),
                JSON.convertValue(reply.get("rows"), new TypeReference<>() {}),
                JSON.convertValue(reply.get("warnings"), new TypeReference<>() {}));
    }
}
