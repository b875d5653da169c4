package dev.pergola.http.client;

import dev.pergola.Cursor;
import dev.pergola.GraphReads;
import dev.pergola.QueryOptions;
import dev.pergola.Route;
import dev.pergola.RouteOptions;
import dev.pergola.WeightedPath;
import dev.pergola.http.wire.JsonObject;
import dev.pergola.http.wire.ReadRequest;
import dev.pergola.http.wire.ReplyFormat;
import dev.pergola.http.wire.ReplyReader;
import dev.pergola.http.wire.RouteRequest;
import dev.pergola.read.Read;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** Typed reads on a server. */
abstract class RemoteReads extends RemoteStatements implements GraphReads {
    RemoteReads(Transport transport, Scope scope, QueryOptions defaults) {
        super(transport, scope, defaults);
    }

    @Override
    public final <T> List<T> list(Read<T> read, QueryOptions options) {
        return call(read, options, Transport.JSON).await(reply -> resultsOf(reply, read));
    }

    @Override
    public final <T> CompletionStage<List<T>> listAsync(Read<T> read, QueryOptions options) {
        return call(read, options, Transport.JSON)
                .json(reply -> resultsOf(reply, read))
                .later();
    }

    @Override
    public final <T> Cursor<T> cursor(Read<T> read, QueryOptions options) {
        return new Cursor<>(new RemoteRows(queryAsync(read, options)), read);
    }

    @Override
    public final RemoteAsyncRows queryAsync(Read<?> read, QueryOptions options) {
        return new RemoteAsyncRows(call(read, options, ReplyFormat.NDJSON_MEDIA_TYPE));
    }

    @Override
    public final List<Optional<WeightedPath>> weightedShortestPaths(List<Route> routes, RouteOptions options) {
        return call(routes, options).await(RouteRequest::readReply);
    }

    @Override
    public final CompletionStage<List<Optional<WeightedPath>>> weightedShortestPathsAsync(
            List<Route> routes, RouteOptions options) {
        return call(routes, options).json(RouteRequest::readReply).later();
    }

    private Call call(Read<?> read, QueryOptions options, String replyType) {
        QueryOptions resolved = resolve(options);
        ReadRequest kind = ReadRequest.of(Objects.requireNonNull(read, "read"));
        return Call.of(
                transport,
                scope,
                () -> Request.onGraph(kind.route(), resolved, Request.Effect.NONE)
                        .body(kind.write(read, resolved))
                        .accepting(replyType));
    }

    private Call call(List<Route> routes, RouteOptions options) {
        QueryOptions resolved = resolve(options.queryOptions());
        return Call.of(
                transport,
                scope,
                () -> Request.onGraph("weighted-shortest-path", resolved, Request.Effect.NONE)
                        .body(RouteRequest.write(routes, options.withQueryOptions(resolved))));
    }

    private static <T> List<T> resultsOf(JsonObject reply, Read<T> read) {
        List<T> results = new ArrayList<>();
        ReplyReader.readWhole(reply).forEach(row -> results.add(read.resultOf(row::get)));
        return results;
    }
}
