package dev.pergola.http.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.GraphFiles;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Rows;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.wire.Problem;
import dev.pergola.http.wire.QueryRequest;
import dev.pergola.http.wire.ReplyFormat;
import dev.pergola.operations.Operations;
import dev.pergola.query.format.Json;
import dev.pergola.query.format.JsonValueWriter;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One database on a server. Thread-safe. It never sends a request twice. */
public final class RemoteDatabase {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final int MAX_PROBLEM_BYTES = 16 << 20;

    private final Endpoint endpoint;
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();

    public RemoteDatabase(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    /**
     * Like {@link dev.pergola.Pergola#query}, but values arrive in their JSON form: date-times and blobs as text,
     * elements as maps. Closing the cursor hangs up, which cancels the query; so does interrupting its reader.
     */
    public Rows query(String text, Map<String, ?> parameters, QueryOptions options) {
        return post(
                "/query",
                Json.bytes(json ->
                        JsonValueWriter.TAGGED.write(json, new QueryRequest(text, parameters, false).write(options))),
                ReplyFormat.NDJSON_MEDIA_TYPE,
                "A statement that writes may or may not have been committed.",
                RemoteRows::open);
    }

    /** The server does the work, but a backup's files are written on this machine. */
    public Operations operations() {
        return new RemoteOperations(this);
    }

    /** The server does the work, but the files are read and written on this machine. */
    public GraphFiles files() {
        return new RemoteFiles(this);
    }

    /** Takes a successful reply over, and closes its body. */
    interface Receiving<T> {
        T from(HttpResponse<InputStream> reply) throws IOException;
    }

    /** Through a channel, since the HTTP client's own stream swallows interrupts before JDK 20. */
    static InputStream interruptible(InputStream body) {
        return Channels.newInputStream(Channels.newChannel(body));
    }

    /** Reads NDJSON until a line gives the result. */
    static <T> T lastLine(InputStream body, Function<String, Optional<T>> reader) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(body, UTF_8));
        for (String line; (line = lines.readLine()) != null; ) {
            Optional<T> result = reader.apply(line);
            if (result.isPresent()) {
                return result.get();
            }
        }
        throw new EOFException("it ended before the result");
    }

    /** Takes the body of a successful reply over, and closes it. */
    interface Reading<T> {
        T from(InputStream body) throws IOException;
    }

    /** @param doubt tells the caller what may have happened if no reply comes */
    <T> T post(String path, byte[] json, String replyType, String doubt, Reading<T> reading) {
        return send(
                path,
                "application/json",
                HttpRequest.BodyPublishers.ofByteArray(json),
                replyType,
                doubt,
                reply -> reading.from(reply.body()));
    }

    <T> T send(
            String path,
            String contentType,
            HttpRequest.BodyPublisher content,
            String replyType,
            String doubt,
            Receiving<T> receiving) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(endpoint.url() + path))
                .header("Authorization", "Bearer " + endpoint.token().secret())
                .header("Content-Type", contentType)
                .header("Accept", replyType)
                .POST(content)
                .build();
        try {
            HttpResponse<InputStream> response = client.send(request, HttpResponse.BodyHandlers.ofInputStream());
            String type = response.headers().firstValue("Content-Type").orElse("");
            if (response.statusCode() == 200 && type.startsWith(replyType)) {
                return receiving.from(response);
            }
            try (InputStream body = response.body()) {
                throw type.startsWith(Problem.MEDIA_TYPE)
                        ? Problem.read(body.readNBytes(MAX_PROBLEM_BYTES)).toException()
                        : new PergolaException(
                                ErrorCode.IO_ERROR,
                                endpoint.url() + " answered with status " + response.statusCode()
                                        + ", and not as a Pergola server does. Check the address.");
            }
        } catch (ConnectException | HttpConnectTimeoutException e) {
            throw new PergolaException(
                    ErrorCode.IO_ERROR, "Cannot connect to " + endpoint.url() + ". Check that the server runs there.");
        } catch (InterruptedException | ClosedByInterruptException e) {
            Thread.currentThread().interrupt();
            throw new PergolaException(
                    ErrorCode.CANCELLED, "The call was cancelled before the server replied. " + doubt);
        } catch (IOException e) {
            throw new PergolaException(
                    ErrorCode.IO_ERROR, "No reply came from " + endpoint.url() + " (" + e.getMessage() + "). " + doubt);
        } catch (CodedException e) {
            throw new PergolaException(e);
        }
    }
}
