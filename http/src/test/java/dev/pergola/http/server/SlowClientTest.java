package dev.pergola.http.server;

import static dev.pergola.http.server.TestServer.ENDLESS;
import static dev.pergola.http.server.TestServer.NDJSON;
import static dev.pergola.http.server.TestServer.THOUSAND;
import static dev.pergola.http.server.TestServer.assertProblem;
import static dev.pergola.http.server.TestServer.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.Settings;
import dev.pergola.query.budget.MemoryPool;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The database has room for one running query, so another is answered exactly when the first has ended. */
class SlowClientTest {
    private static final String SILENT = ENDLESS + "FILTER a + b + c + d < 0 RETURN a";

    private Pergola database;
    private TestServer server;

    @BeforeEach
    void start(@TempDir Path folder) {
        database = Pergola.open(folder, Settings.DEFAULT.withMaxRunningQueries(1));
        server = new TestServer(folder);
    }

    @AfterEach
    void stop() {
        server.close();
        database.close();
    }

    @Test
    void hangingUpCancelsAQueryEvenIfItHasSentNothing() throws IOException {
        for (String accept : new String[] {"application/json", NDJSON}) {
            for (String query : new String[] {SILENT, ENDLESS + "RETURN a"}) {
                startQuery(accept, query).close();
                await("the query has ended", () -> server.query("RETURN 1").statusCode() == 200);
                await("its memory is free", () -> MemoryPool.PROCESS.used() == 0);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"HTTP/1.0", "HTTP/1.1\r\nConnection: close"})
    void aLastRequestWhoseBodyComesLateIsAnsweredAndNotTakenForAHangUp(String version) throws IOException {
        for (String accept : new String[] {"application/json", NDJSON}) {
            String query = "FOR a IN $n FOR b IN $n FILTER b < 20 RETURN a";
            String request = server.rawQuery(version, accept, Map.of("query", query, "params", THOUSAND));
            int body = request.indexOf("\r\n\r\n") + 4;
            try (Socket socket = server.connect(request.substring(0, body))) {
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
                socket.getOutputStream().write(request.substring(body).getBytes(UTF_8));

                assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                        .startsWith("HTTP/1.1 200")
                        .contains("\"rows\":20000");
            }
            await("its memory is free", () -> MemoryPool.PROCESS.used() == 0);
        }
    }

    @Test
    void aStreamRestsWhileItsClientDoesNotRead() throws IOException {
        try (Socket socket = startQuery(NDJSON, ENDLESS + "RETURN a, b, c, d")) {
            await("the processor is idle", () -> {
                Duration before = processorTime();
                LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
                return processorTime().minus(before).toMillis() <= 20;
            });
            assertProblem(server.query("RETURN 1"), 503, "overloaded");
            assertThat(socket.getInputStream().readNBytes(16 << 20)).hasSize(16 << 20);
        }
    }

    @Test
    void closingTheServerEndsARunningQueryWithAProblem() throws IOException {
        try (Socket socket = startQuery("application/json", SILENT)) {
            database.close();
            server.close();
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 503")
                    .contains("\"code\":\"database_closed\"");
        }
    }

    @Test
    void closingTheServerEndsAStreamWithAnErrorLine() throws IOException {
        try (Socket socket = startQuery(NDJSON, ENDLESS + "FILTER d = 0 AND c < 500 RETURN a")) {
            byte[] start = socket.getInputStream().readNBytes(12);
            database.close();
            CompletableFuture<Void> closed = CompletableFuture.runAsync(server::close);
            assertThat(new String(start, UTF_8)).isEqualTo("HTTP/1.1 200");
            BufferedReader reply = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            assertThat(reply.lines()
                            .filter(line -> line.startsWith("{\"error\""))
                            .findFirst())
                    .hasValueSatisfying(line -> assertThat(line).contains("database_closed"));
            closed.join();
        }
    }

    /** Returns once the query runs. It is sent again if a probe took its place. */
    private Socket startQuery(String accept, String query) throws IOException {
        while (true) {
            Socket socket =
                    server.connect(server.rawQuery("HTTP/1.1", accept, Map.of("query", query, "params", THOUSAND)));
            for (int probe = 0; probe < 20; probe++) {
                LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
                if (server.query("RETURN 1").statusCode() == 503) {
                    return socket;
                }
            }
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 503");
            socket.close();
        }
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
