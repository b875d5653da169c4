package dev.pergola.http.server;

import static dev.pergola.http.server.TestServer.assertFails;
import static dev.pergola.http.server.TestServer.assertProblem;
import static dev.pergola.http.server.TestServer.await;
import static dev.pergola.http.server.TestServer.json;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pergola.ManualTransaction;
import dev.pergola.Pergola;
import dev.pergola.Result;
import dev.pergola.access.NewToken;
import dev.pergola.access.Role;
import dev.pergola.operations.Activity;
import dev.pergola.storage.folder.DatabaseFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server with room for one running and one waiting query, and what an admin sees of them. */
class LoadTest {
    private static final String ENDLESS = TestServer.ENDLESS + "FILTER a + b + c + d < 0 RETURN a";
    private static final ServerOptions TIGHT =
            TestServer.OPTIONS.with("queries.max-running", 1).with("queries.max-waiting", 1);

    @TempDir
    Path folder;

    @Test
    void queriesWaitTheirTurnThenAreOverloadedAndAnAdminCancelsThem() {
        try (TestServer server = new TestServer(TIGHT, folder);
                Pergola client = server.client()) {
            CompletableFuture<Result> running = startEndless(server, client);
            CompletableFuture<Result> abandoned =
                    client.executeAsync("RETURN 1", Map.of()).toCompletableFuture();
            await("it waits", () -> queries(server).size() == 2);
            HttpResponse<String> refused = server.query("RETURN 2");
            assertProblem(refused, 503, "overloaded");
            assertThat(refused.headers().firstValue("Retry-After")).hasValue("1");
            assertThat(server.call("GET", "/metrics", null).body())
                    .contains("pergola_queries_running 1.0", "pergola_queries_waiting 1.0", "jvm_memory_used_bytes")
                    .containsPattern("pergola_requests_seconds_count\\{.*outcome=\"overloaded\".*/query\"} 1");

            abandoned.cancel(false);
            await("its place is free", () -> queries(server).size() == 1);
            CompletableFuture<Result> waiting =
                    client.executeAsync("RETURN 3", Map.of()).toCompletableFuture();
            await("it is read", () -> queries(server).path(1).has("query"));
            JsonNode listed = queries(server);
            assertThat(listed.findValuesAsText("query")).containsExactly(ENDLESS, "RETURN 3");
            assertThat(listed.findValuesAsText("waiting")).containsExactly("false", "true");

            server.call("DELETE", "~/queries/" + listed.get(0).get("id"), null);
            assertFails("cancelled", running::join);
            assertThat(waiting.join().single().getLong(0)).isEqualTo(3);
            await("nothing is held", () -> client.operations().activity().equals(new Activity(0, 0, 0)));
        }
    }

    @Test
    void aWaitHasItsLimitAndAnOpenTransactionNeverWaits() {
        try (TestServer server = new TestServer(TIGHT.with("queries.max-wait", "50ms"), folder);
                Pergola client = server.client();
                ManualTransaction transaction = client.graph().begin()) {
            CompletableFuture<Result> running = startEndless(server, client);
            assertThat(assertProblem(server.query("INSERT ()"), 503, "overloaded"))
                    .contains("waited for 50 ms");
            transaction.createVertex("A", Map.of());
            assertThat(transaction.commit()).isPositive();
            assertThat(running).isNotDone();
        }
    }

    @Test
    void revokingATokenEndsAllThatItHasAndOnlyItsHashIsStored() throws IOException {
        NewToken made;
        NewToken kept;
        try (TestServer server = new TestServer(folder);
                Pergola admin = server.client()) {
            made = admin.tokens().create(Role.WRITE, "ann");
            kept = admin.tokens().create(Role.READ, "bob");
            assertThat(admin.tokens().list()).containsExactly(made.token(), kept.token());
            assertThat(admin.tokens().find(made.secret())).contains(made.token());
            try (Pergola user = server.client(made.secret())) {
                ManualTransaction transaction = user.graph().begin();
                transaction.createVertex("A", Map.of());
                CompletableFuture<Result> running = startEndless(server, user);
                assertThat(queries(server).findValuesAsText("token"))
                        .containsExactly(made.token().id());

                admin.tokens().revoke(made.token().id());
                assertFails("cancelled", running::join);
                assertFails("unauthorized", transaction::commit);
                assertThat(admin.operations().activity().sessions()).isZero();
                assertThat(admin.tokens().find(made.secret())).isEmpty();
            }
        }
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1))
                        .doesNotContain(kept.secret().substring(4, 20));
            }
        }
        try (Pergola reopened = Pergola.open(folder)) {
            assertThat(reopened.tokens().find(kept.secret())).contains(kept.token());
            assertThat(reopened.tokens().list()).containsExactly(kept.token());
        }
    }

    @Test
    void aReadTokenDoesNotPassTheQueueByOpeningATransaction() {
        try (TestServer server = new TestServer(TIGHT.with("queries.max-wait", "50ms"), folder);
                Pergola admin = server.client();
                Pergola reader =
                        server.client(admin.tokens().create(Role.READ, "").secret());
                ManualTransaction transaction = reader.graph().begin()) {
            CompletableFuture<Result> running = startEndless(server, admin);

            assertFails("overloaded", () -> transaction.execute("RETURN 1"));
            assertThat(running).isNotDone();
        }
    }

    @Test
    void revokingATokenEndsItsUploadsAndFreesTheirTurns() throws IOException {
        try (TestServer server = new TestServer(folder);
                Pergola admin = server.client()) {
            NewToken writer = admin.tokens().create(Role.WRITE, "");
            String head = "POST " + server.server.urls().get(0).getRawPath() + "/import HTTP/1.1\r\nHost: localhost\r\n"
                    + "Authorization: Bearer " + writer.secret() + "\r\nContent-Length: 9999\r\nContent-Type: ";
            List<Socket> stalled = List.of(
                    server.connect(head + "text/csv\r\n\r\nid\n"),
                    server.connect(head + "multipart/form-data; boundary=b\r\n\r\n--b\r\n"));
            Path scratch = DatabaseFolder.scratchOf(folder);
            IntSupplier uploads = () -> Objects.requireNonNullElse(
                            scratch.toFile().list((in, name) -> name.startsWith("upload-")), new String[0])
                    .length;
            await("both are arriving", () -> uploads.getAsInt() == 2);

            admin.tokens().revoke(writer.token().id());

            await("both are deleted", () -> uploads.getAsInt() == 0);
            await(
                    "there is a turn",
                    () -> server.call("POST", "~/import", "{\"nodes\": [{\"id\": 1}]}")
                                    .statusCode()
                            == 200);
            stalled.forEach(IOUtils::closeQuietly);
        }
    }

    @Test
    void aSessionIsItsTokensAloneAndExpires() {
        try (TestServer server = new TestServer(
                        TestServer.OPTIONS.with("max-sessions", 1).with("idle-limit", "700ms"), folder);
                Pergola admin = server.client()) {
            String other = admin.tokens().create(Role.ADMIN, "").secret();
            String id = json(server.call("POST", "~/graphs/-/transactions", null)
                            .body())
                    .get("id")
                    .asText();
            assertFails("overloaded", admin.graph()::readSession);
            assertProblem(
                    TestServer.send(server.request(other, "POST", "~/sessions/" + id + "/commit", null)),
                    404,
                    "timeout");
            await(
                    "it has expired",
                    () -> server.call("GET", "/metrics", null).body().matches("(?s).*pergola_sessions\\{[^}]*} 0.0.*"));
            assertProblem(server.call("POST", "~/sessions/" + id + "/commit", null), 404, "timeout");
            assertThat(admin.operations().activity().sessions()).isZero();
        }
    }

    @Test
    void aSlowQueryIsOneLineOfTheLogWithoutItsParametersOrToken() {
        PrintStream standardError = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        try (TestServer server = new TestServer(TestServer.OPTIONS.with("queries.slow", 0), folder);
                Pergola client = server.client()) {
            System.setErr(new PrintStream(log, true, UTF_8));
            client.execute("RETURN $x,\n'\033[2J\u009b'", Map.of("x", "private"));
        } finally {
            System.setErr(standardError);
        }
        assertThat(log.toString(UTF_8))
                .hasLineCount(1)
                .contains(
                        "slow-queries",
                        "\"query\":\"RETURN $x,\\n'\\u001B[2J\\u009B'\"",
                        "\"token\":\"admin\"",
                        "\"outcome\":\"ok\"")
                .doesNotContain("private", TestServer.TOKEN);
    }

    private static CompletableFuture<Result> startEndless(TestServer server, Pergola client) {
        CompletableFuture<Result> running =
                client.executeAsync(ENDLESS, TestServer.THOUSAND).toCompletableFuture();
        await("it runs", () -> queries(server).findValuesAsText("waiting").contains("false"));
        return running;
    }

    private static JsonNode queries(TestServer server) {
        return json(server.call("GET", "~/queries", null).body()).get("queries");
    }
}
