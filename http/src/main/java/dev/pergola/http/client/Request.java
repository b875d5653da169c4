package dev.pergola.http.client;

import dev.pergola.QueryOptions;
import dev.pergola.http.wire.Headers;
import dev.pergola.http.wire.ImportPart;
import dev.pergola.http.wire.Values;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One request to a database, as it is put together. */
final class Request {
    /** What sending it may do, which decides what follows if no reply comes. */
    enum Effect {
        /** Nothing, or nothing more if it is sent again. */
        NONE,
        /** Nothing lasting, but it moves a transaction or a session on. */
        PASSING,
        /** A commit under a request ID, which the server makes only once. */
        COMMIT_ONCE,
        COMMIT
    }

    private final String method;
    private final StringBuilder target;
    private final Map<String, String> headers = new HashMap<>(Map.of("Accept", Transport.JSON));
    private HttpRequest.BodyPublisher body = HttpRequest.BodyPublishers.noBody();
    private Supplier<Effect> effect;
    private String doubt = "";

    private Request(String method, String path, Effect effect) {
        this.method = method;
        this.target = new StringBuilder(path);
        this.effect = () -> effect;
    }

    /** The path is below the database, as for the other methods. */
    static Request get(String path) {
        return new Request("GET", path, Effect.NONE);
    }

    static Request post(String path, Effect effect) {
        return new Request("POST", path, effect);
    }

    static Request delete(String path, Effect effect) {
        return new Request("DELETE", path, effect);
    }

    /** The graph is named in a parameter, since not every name can be a segment. */
    static Request onGraph(String route, QueryOptions options, Effect effect) {
        return post("/graphs/-/" + route, effect).parameter("graph", options.graph());
    }

    static String segment(String text) {
        return "/" + ImportPart.encode(text);
    }

    /** Leaves a null out. */
    Request parameter(String name, @Nullable Object value) {
        if (value != null) {
            target.append(target.indexOf("?") < 0 ? '?' : '&')
                    .append(ImportPart.encode(name))
                    .append('=')
                    .append(ImportPart.encode(value.toString()));
        }
        return this;
    }

    Request header(String name, String value) {
        headers.put(name, value);
        return this;
    }

    Request accepting(String mediaType) {
        return header("Accept", mediaType);
    }

    Request body(Object document) {
        return body(Transport.JSON, HttpRequest.BodyPublishers.ofByteArray(Values.EXACT.write(document)));
    }

    Request body(String mediaType, HttpRequest.BodyPublisher content) {
        body = content;
        return header("Content-Type", mediaType);
    }

    /** For an effect that takes work to tell. It is asked for only if something goes wrong. */
    Request withEffect(Supplier<Effect> worked) {
        effect = worked;
        return this;
    }

    /** What to tell the caller if no reply comes. */
    Request inDoubt(String advice) {
        doubt = " " + advice;
        return this;
    }

    /** As part of a transaction, nothing commits and nothing can be sent again. */
    Request inTransaction() {
        return withEffect(() -> Effect.PASSING);
    }

    Effect effect() {
        return effect.get();
    }

    /** The address of the call, once it has been sent. */
    String callPath() {
        return "/calls" + segment(Objects.requireNonNull(headers.get(Headers.CALL)));
    }

    String doubt() {
        return doubt;
    }

    String accepted() {
        return Objects.requireNonNull(headers.get("Accept"));
    }

    HttpRequest.Builder to(URI database) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(database + target.toString())).method(method, body);
        headers.forEach(request::header);
        return request;
    }
}
