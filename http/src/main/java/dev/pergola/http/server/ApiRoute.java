package dev.pergola.http.server;

import dev.pergola.access.Role;
import dev.pergola.http.wire.Headers;
import dev.pergola.http.wire.ReplyFormat;
import dev.pergola.http.wire.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.http.javadsl.model.HttpMethod;
import org.apache.pekko.http.javadsl.model.HttpMethods;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.jspecify.annotations.Nullable;

/**
 * One route: where it is, who may call it, what it takes and gives, and the code that answers. The dispatch, the check
 * of permissions and {@code /openapi.json} all follow from it.
 *
 * @param path from the root, with <code>{name}</code> for a segment that varies
 * @param role the least that it needs; null if it needs no token
 * @param takes by media type. A JSON body is read for the handler; any other is left for it to read.
 * @param levels of JSON around the values in its body, which do not count as nesting
 * @param queued whether it is a query, which waits for its turn and is listed and logged as one
 */
record ApiRoute(
        HttpMethod method,
        String path,
        @Nullable Role role,
        String summary,
        List<Parameter> parameters,
        Map<String, Schema> takes,
        int levels,
        Map<String, Schema> gives,
        boolean queued,
        Handler handler) {
    static final String DATABASE = "/v1/db/{db}";
    static final String GRAPH = "/graphs/{graph}";

    /** In place of a graph's name: the one in the parameter {@code graph}, or else the default graph. */
    static final String UNNAMED_GRAPH = "-";

    static final String JSON = "application/json";

    /** Runs on a thread that must not block. What it throws, or fails with, becomes a problem document. */
    interface Handler {
        CompletionStage<HttpResponse> answer(Exchange exchange);
    }

    /**
     * A parameter that may be left out.
     *
     * @param place {@code query} or {@code header}
     * @param name if it ends in a point, any name that starts so
     */
    record Parameter(String place, String name, Schema schema, String description) {}

    /** The path is below {@link #DATABASE}, as for the other methods. */
    static Builder get(String path, Role role, String summary) {
        return new Builder(HttpMethods.GET, DATABASE + path, role, summary);
    }

    static Builder post(String path, Role role, String summary) {
        return new Builder(HttpMethods.POST, DATABASE + path, role, summary);
    }

    static Builder put(String path, Role role, String summary) {
        return new Builder(HttpMethods.PUT, DATABASE + path, role, summary);
    }

    static Builder patch(String path, Role role, String summary) {
        return new Builder(HttpMethods.PATCH, DATABASE + path, role, summary);
    }

    static Builder delete(String path, Role role, String summary) {
        return new Builder(HttpMethods.DELETE, DATABASE + path, role, summary);
    }

    /** A {@code GET} of no database. The read role means any token, and the admin role only the server's own. */
    static Builder ofServer(String path, @Nullable Role role, String summary) {
        return new Builder(HttpMethods.GET, path, role, summary).unqueued();
    }

    boolean hasParameter(String name) {
        return parameters.stream()
                .anyMatch(known -> known.place().equals("query")
                        && (known.name().endsWith(".") ? name.startsWith(known.name()) : name.equals(known.name())));
    }

    static final class Builder {
        private final HttpMethod method;
        private final String path;
        private final @Nullable Role role;
        private final String summary;
        private final List<Parameter> parameters = new ArrayList<>();
        private final Map<String, Schema> takes = new LinkedHashMap<>();
        private final Map<String, Schema> gives = new LinkedHashMap<>();
        private int levels = 4;
        private boolean queued = true;

        private Builder(HttpMethod method, String path, @Nullable Role role, String summary) {
            this.method = method;
            this.path = path;
            this.role = role;
            this.summary = summary;
            if (path.contains(GRAPH)) {
                query("graph", Schema.TEXT, "The graph's name, if the address has - in its place.");
            }
        }

        Builder query(String name, Schema schema, String description) {
            parameters.add(new Parameter("query", name, schema, description));
            return this;
        }

        /** It may run in a transaction or a read session. */
        Builder inSessions() {
            parameters.add(new Parameter(
                    "header", Headers.SESSION, Schema.TEXT, "The transaction or read session to run in."));
            return this;
        }

        Builder takes(Schema json) {
            return takes(JSON, json);
        }

        Builder takes(String mediaType, Schema schema) {
            takes.put(mediaType, schema);
            return this;
        }

        Builder withValuesInside(int levelsOfJson) {
            levels = levelsOfJson;
            return this;
        }

        Builder gives(Schema json) {
            return gives(JSON, json);
        }

        Builder gives(String mediaType, Schema schema) {
            gives.put(mediaType, schema);
            return this;
        }

        /** For a handler that answers with {@link Replies#rows}. */
        Builder givesRows() {
            return gives(ReplyFormat.SCHEMA).givesLines();
        }

        Builder givesLines() {
            return gives(ReplyFormat.NDJSON_MEDIA_TYPE, Schema.FILE);
        }

        /** For what is quick, has a limit of its own, or must work while the server is full of queries. */
        Builder unqueued() {
            queued = false;
            return this;
        }

        ApiRoute to(Handler handler) {
            return new ApiRoute(method, path, role, summary, parameters, takes, levels, gives, queued, handler);
        }
    }
}
