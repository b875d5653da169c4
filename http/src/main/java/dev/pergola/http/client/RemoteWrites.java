package dev.pergola.http.client;

import dev.pergola.BatchResult;
import dev.pergola.GraphWrites;
import dev.pergola.QueryOptions;
import dev.pergola.http.wire.JsonObject;
import dev.pergola.http.wire.WriteReply;
import dev.pergola.http.wire.WriteRequest;
import dev.pergola.write.Batch;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** Typed reads and writes on a server. */
abstract class RemoteWrites extends RemoteReads implements GraphWrites {
    RemoteWrites(Transport transport, Scope scope, QueryOptions defaults) {
        super(transport, scope, defaults);
    }

    @Override
    public final BatchResult apply(Batch batch, QueryOptions options) {
        return call(batch, options).await(readerFor(batch));
    }

    @Override
    public final CompletionStage<BatchResult> applyAsync(Batch batch, QueryOptions options) {
        return call(batch, options).json(readerFor(batch)).later();
    }

    private Call call(Batch batch, QueryOptions options) {
        QueryOptions resolved = resolve(options);
        Request.Effect effect = options.requestId() == null ? Request.Effect.COMMIT : Request.Effect.COMMIT_ONCE;
        return Call.of(
                transport,
                scope,
                () -> Request.onGraph("batch", resolved, effect).body(WriteRequest.write(batch, resolved)));
    }

    private static Function<JsonObject, BatchResult> readerFor(Batch batch) {
        boolean withElements = batch.returnsElements();
        return reply -> WriteReply.read(reply, withElements);
    }
}
