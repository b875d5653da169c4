package dev.pergola;

import dev.pergola.actors.Call;
import dev.pergola.actors.Delivery;
import dev.pergola.actors.Output;
import dev.pergola.actors.RouteSearch;
import dev.pergola.actors.TypedCall;
import dev.pergola.query.RowBatch;
import dev.pergola.read.Read;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** Typed reads in this process. */
abstract class EmbeddedReads extends EmbeddedStatements implements GraphReads {
    EmbeddedReads(Caller caller) {
        super(caller);
    }

    @Override
    public final <T> List<T> list(Read<T> read, QueryOptions options) {
        return resultsOf(EmbeddedRows.awaitNext(call(read, options, Delivery.HOLD)), read);
    }

    @Override
    public final <T> CompletionStage<List<T>> listAsync(Read<T> read, QueryOptions options) {
        return later(() -> call(read, options, Delivery.HOLD), output -> resultsOf(output, read));
    }

    @Override
    public final <T> Cursor<T> cursor(Read<T> read, QueryOptions options) {
        return new Cursor<>(new EmbeddedRows(call(read, options, Delivery.STREAM)), read);
    }

    @Override
    public final AsyncRows queryAsync(Read<?> read, QueryOptions options) {
        return batchesOf(() -> call(read, options, Delivery.STREAM));
    }

    @Override
    public final List<Optional<WeightedPath>> weightedShortestPaths(List<Route> routes, RouteOptions options) {
        return WeightedPath.allIn(EmbeddedRows.awaitNext(call(routes, options)), options.algorithm());
    }

    @Override
    public final CompletionStage<List<Optional<WeightedPath>>> weightedShortestPathsAsync(
            List<Route> routes, RouteOptions options) {
        return later(() -> call(routes, options), output -> WeightedPath.allIn(output, options.algorithm()));
    }

    private Call call(List<Route> routes, RouteOptions options) {
        return RouteSearch.call(
                caller.conversation(), options.queryFor(routes), caller.resolve(options.queryOptions()));
    }

    private Call call(Read<?> read, QueryOptions options, Delivery delivery) {
        return TypedCall.read(
                caller.conversation(), Objects.requireNonNull(read, "read"), caller.resolve(options), delivery);
    }

    private static <T> List<T> resultsOf(Output output, Read<T> read) {
        List<RowBatch> batches = output.batches();
        List<T> results = new ArrayList<>(batches.isEmpty() ? 0 : batches.get(0).size());
        for (int i = 0; i < batches.size(); i++) {
            RowBatch batch = batches.get(i);
            for (int row = 0; row < batch.size(); row++) {
                int current = row;
                results.add(read.resultOf(column -> batch.get(current, column)));
            }
        }
        return results;
    }
}
