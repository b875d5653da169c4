package dev.pergola.http.server;

import static dev.pergola.http.server.TestServer.assertProblem;
import static dev.pergola.http.server.TestServer.json;
import static dev.pergola.http.server.TestServer.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Rows;
import dev.pergola.query.budget.Limit;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerTest {
    private static final ServerOptions WITHOUT_TOKEN = TestServer.OPTIONS.withAdminToken(null);

    @TempDir
    Path folder;

    @Test
    void generatesAnAdminTokenThatOnlyItsOwnerReadsAndKeepsIt() throws IOException {
        Path file = folder.resolve("admin-token");
        new TestServer(WITHOUT_TOKEN, folder).close();
        String token = Files.readString(file).strip();
        assertThat(token).hasSize(64);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");

        try (TestServer server = new TestServer(WITHOUT_TOKEN, folder)) {
            assertThat(server.server.address().getAddress().isLoopbackAddress()).isTrue();
            assertThat(send(withToken(server, token)).statusCode()).isEqualTo(200);
        }

        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        assertThatThrownBy(() -> new TestServer(WITHOUT_TOKEN, folder)).hasMessageContaining("open to other users");
        assertThat(folder.resolve("server.json")).doesNotExist();
    }

    @Test
    void servesSeveralDatabasesAndAFoldersTokenOpensOnlyItsOwn() throws IOException {
        Path serverFile = folder.resolve("one/server.json");
        try (TestServer server = new TestServer(folder.resolve("one"), folder.resolve("zwei ü?"))) {
            URI second = server.at("/v1/db/zwei%20%C3%BC%3F/query");
            server.query("INSERT (:Only)");
            assertThat(send(server.post(Map.of("query", "MATCH (v) RETURN count(*)")))
                            .body())
                    .contains("[[1]]");
            assertThat(send(server.post(Map.of("query", "INSERT (), (); MATCH (v) RETURN count(*)"))
                                    .uri(second))
                            .body())
                    .contains("[[2]]");

            String runToken = json(Files.readString(serverFile)).get("token").asText();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(serverFile)))
                    .isEqualTo("rw-------");
            assertThat(send(withToken(server, runToken)).statusCode()).isEqualTo(200);
            assertProblem(send(withToken(server, runToken).uri(second)), 401, "unauthorized");
        }
        assertThat(serverFile).doesNotExist();
    }

    @Test
    void refusesTwoFoldersOfOneName() {
        assertThatThrownBy(() -> new TestServer(folder.resolve("a/db"), folder.resolve("b/db")))
                .hasMessageContaining("would both be served as db");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theClientReadsRowsAndFailuresAndNeverTakesACutReplyForWhole() {
        try (TestServer server = new TestServer(folder)) {
            Pergola remote = server.client();
            try (Rows rows = remote.query(
                    "INSERT (e {at: $at}) RETURN e.at AS at, 2.0", Map.of("at", Instant.EPOCH), QueryOptions.DEFAULT)) {
                assertThat(rows.toList().get(0).toMap()).isEqualTo(Map.of("at", Instant.EPOCH, "2.0", 2.0));
                assertThat(rows.summary().changes().verticesCreated()).isEqualTo(1);
            }
            assertThatThrownBy(() -> remote.query("RETRUN 1", Map.of(), QueryOptions.DEFAULT))
                    .isInstanceOfSatisfying(
                            PergolaException.class, e -> assertThat(e.code()).isEqualTo("syntax_error"));

            String endless = TestServer.ENDLESS + "RETURN a";
            try (Rows rows =
                    remote.query(endless, TestServer.THOUSAND, QueryOptions.DEFAULT.withLimit(Limit.ROWS, 20_000))) {
                assertThatThrownBy(rows::toList)
                        .isInstanceOfSatisfying(
                                PergolaException.class,
                                e -> assertThat(e.code()).isEqualTo("budget_exceeded"));
            }
            try (Rows rows = remote.query(endless, TestServer.THOUSAND, QueryOptions.DEFAULT)) {
                server.server.close();
                assertThatThrownBy(rows::toList).isInstanceOf(PergolaException.class);
            }
        }
    }

    @Test
    void anInterruptEndsTheClientsWaitForMoreRows() {
        try (TestServer server = new TestServer(folder);
                Rows rows = server.client()
                        .query(
                                TestServer.ENDLESS + "FILTER a + b + c + d < 30 RETURN a",
                                TestServer.THOUSAND,
                                QueryOptions.DEFAULT)) {
            CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS).execute(Thread.currentThread()::interrupt);
            assertThatThrownBy(rows::toList)
                    .isInstanceOfSatisfying(
                            PergolaException.class, e -> assertThat(e.code()).isEqualTo("cancelled"));
            Thread.interrupted();
        }
    }

    private static HttpRequest.Builder withToken(TestServer server, String token) {
        return server.post(Map.of("query", "RETURN 1")).setHeader("Authorization", "Bearer " + token);
    }
}
