package dev.pergola.http.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.http.access.Token;
import dev.pergola.http.client.PergolaClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A server on a free loopback port, and a client that shares no code with it. */
final class TestServer implements AutoCloseable {
    static final String TOKEN = "test-token";
    static final String NDJSON = "application/x-ndjson";
    static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.USE_LONG_FOR_INTS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /** Binds a, b, c and d a million million times. */
    static final String ENDLESS = "FOR a IN $n FOR b IN $n FOR c IN $n FOR d IN $n ";

    static final Map<String, Object> THOUSAND =
            Map.of("n", LongStream.range(0, 1000).boxed().toList());

    static final ServerOptions OPTIONS = ServerOptions.DEFAULT
            .with("port", 0)
            .with("grace", "200ms")
            .with("queries.slow", "1h")
            .withAdminToken(Token.of(TOKEN, "the test"));

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final Server server;

    /** Of the first database. */
    final Path folder;

    TestServer(Path... folders) {
        this(OPTIONS, folders);
    }

    TestServer(ServerOptions options, Path... folders) {
        folder = folders[0];
        server = Server.start(List.of(folders), options);
    }

    /** A request to the first database's query route, with the admin token. */
    HttpRequest.Builder post(String body) {
        return HttpRequest.newBuilder(URI.create(server.urls().get(0) + "/query"))
                .header("Authorization", "Bearer " + TOKEN)
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    HttpRequest.Builder post(Map<String, ?> body) {
        return post(JSON.valueToTree(body).toString());
    }

    HttpResponse<String> query(String text) {
        return send(post(Map.of("query", text)));
    }

    /** With the admin token. */
    HttpResponse<String> call(String method, String path, String body) {
        return send(request(TOKEN, method, path, body));
    }

    /** A path that starts with ~ is below the first database. The token and the body may be null. */
    HttpRequest.Builder request(String token, String method, String path, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        at(path.replaceFirst("^~", server.urls().get(0).getRawPath())))
                .method(
                        method,
                        body == null ? HttpRequest.BodyPublishers.noBody() : HttpRequest.BodyPublishers.ofString(body));
        if (body != null) {
            request.header("Content-Type", "application/json");
        }
        return token == null ? request : request.header("Authorization", "Bearer " + token);
    }

    Pergola client() {
        return client(TOKEN);
    }

    Pergola client(String token) {
        return PergolaClient.connect(server.urls().get(0).toString(), token);
    }

    URI at(String path) {
        return server.urls().get(0).resolve(path);
    }

    /** Sends the text as it is, and leaves the connection open. */
    Socket connect(String request) throws IOException {
        Socket socket =
                new Socket(server.address().getAddress(), server.address().getPort());
        socket.setSoTimeout(30_000);
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }

    String rawQuery(String version, String accept, Map<String, ?> body) {
        String json = JSON.valueToTree(body).toString();
        return "POST " + server.urls().get(0).getRawPath() + "/query " + version + "\r\nAuthorization: Bearer " + TOKEN
                + "\r\nHost: localhost\r\nAccept: " + accept + "\r\nContent-Length: " + json.length() + "\r\n\r\n"
                + json;
    }

    static HttpResponse<String> send(HttpRequest.Builder request) {
        return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the problem's detail. */
    static String assertProblem(HttpResponse<String> response, int status, String code) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        assertThat(response.headers().firstValue("Content-Type")).hasValue("application/problem+json");
        assertThat(json(response.body()).get("code").asText()).isEqualTo(code);
        return json(response.body()).get("detail").asText();
    }

    static PergolaException assertFails(String code, ThrowingCallable call) {
        Throwable thrown = catchThrowable(call);
        Throwable error = thrown instanceof CompletionException ? thrown.getCause() : thrown;
        assertThat(error)
                .isInstanceOfSatisfying(
                        PergolaException.class,
                        e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code));
        return (PergolaException) error;
    }

    static void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime())
                    .as("time left until " + what)
                    .isPositive();
            LockSupport.parkNanos(5_000_000);
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
