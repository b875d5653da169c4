package dev.pergola.http.server;

import static dev.pergola.http.server.TestServer.assertFails;
import static dev.pergola.http.server.TestServer.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.Pergola;
import dev.pergola.Result;
import dev.pergola.Settings;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.access.Token;
import dev.pergola.http.client.PergolaClient;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import dev.pergola.storage.error.CodedException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
    @TempDir
    Path folder;

    @Test
    void theManualShowsTheDefaultsAsTheyAre() throws IOException {
        assertThat(Path.of(System.getProperty("pergola.root"), "docs/server.md"))
                .content(UTF_8)
                .contains(IOUtils.resourceToString("/dev/pergola/http/server/settings.conf", UTF_8));
    }

    @Test
    void aFileSetsCeilingsWithUnitsAndAMistakeInItIsRefusedWithItsLine() throws IOException {
        ServerOptions options = read("databases = [a]\nceiling { timeoutMs = 2s, maxMemoryBytes = 1MiB, maxRows = 7 }");
        assertThat(options.databases()).containsExactly(folder.resolve("a"));
        assertThat(options.ceiling())
                .isEqualTo(Budget.DEFAULT
                        .with(Limit.TIMEOUT, 2000)
                        .with(Limit.MEMORY, 1 << 20)
                        .with(Limit.ROWS, 7));
        for (String mistake : List.of(
                "queries.max-runing = 1",
                "queries.max-running = 0",
                "grace = soon",
                "ceiling.rows = 1",
                "port = [",
                "tls = true")) {
            assertThatThrownBy(() -> read("host = localhost\n" + mistake))
                    .as(mistake)
                    .isInstanceOf(CodedException.class)
                    .hasMessageContaining("pergola.conf: 2");
        }
        assertThatThrownBy(() -> ServerOptions.read(folder.resolve("missing.conf")))
                .hasMessageContaining("missing.conf");
    }

    @Test
    void speaksTlsWithTheKeyThatItIsGivenAndStillNoticesAHangUp() throws Exception {
        Path keys = folder.resolve("keys.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-alias",
                        "own",
                        "-dname",
                        "CN=pergola",
                        "-storepass",
                        "password",
                        "-keystore",
                        keys.toString())
                .start();
        assertThat(keytool.waitFor()).isZero();
        Certificate certificate =
                KeyStore.getInstance(keys.toFile(), "password".toCharArray()).getCertificate("own");
        ServerOptions options = TestServer.OPTIONS.with("tls.key-store", keys.toString());
        assertThatThrownBy(() -> new TestServer(options, folder.resolve("db"))).hasMessageContaining("tls.password");

        try (TestServer server = new TestServer(options.with("tls.password", "password"), folder.resolve("db"))) {
            URI url = server.server.urls().get(0);
            assertThat(url).hasScheme("https");
            assertThat(assertFails("io_error", server::client)).hasMessageContaining("secure connection");
            assertFails(
                    "io_error", () -> PergolaClient.connect(url.toString().replace("https", "http"), TestServer.TOKEN));
            try (Pergola client = PergolaClient.connect(
                    new Endpoint(url, Token.of(TestServer.TOKEN, "the test"), certificate), Settings.DEFAULT)) {
                CompletableFuture<Result> silent = client.executeAsync(
                                TestServer.ENDLESS + "FILTER a + b + c + d < 0 RETURN a", TestServer.THOUSAND)
                        .toCompletableFuture();
                await("it runs", () -> client.operations().activity().queries() == 1);
                silent.cancel(false);
                await("it has ended", () -> client.operations().activity().queries() == 0);
            }
        }
    }

    private ServerOptions read(String text) throws IOException {
        return ServerOptions.read(Files.writeString(folder.resolve("pergola.conf"), text));
    }
}
