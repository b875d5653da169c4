package dev.pergola;

import dev.pergola.actors.Call;
import dev.pergola.actors.Failures;
import dev.pergola.actors.Outcome;
import dev.pergola.actors.Output;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** The asynchronous cursor over a call in this process. */
final class EmbeddedAsyncRows implements AsyncRows {
    private final Call call;
    private final AtomicBoolean mayAsk = new AtomicBoolean(true);

    EmbeddedAsyncRows(Call call) {
        this.call = call;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Both paths complete the reply.
    public CompletableFuture<ResultBatch> next() {
        if (!mayAsk.compareAndSet(true, false)) {
            return CompletableFuture.failedFuture(new PergolaException(Failures.askedTooSoon()));
        }
        CompletableFuture<ResultBatch> reply = new CompletableFuture<>();
        call.next().thenApply(EmbeddedAsyncRows::batchOf).whenComplete((batch, thrown) -> {
            mayAsk.set(thrown != null || !batch.isLast());
            if (thrown == null) {
                reply.complete(batch);
            } else {
                reply.completeExceptionally(new PergolaException(Failures.coded(thrown)));
            }
        });
        return reply;
    }

    static ResultBatch batchOf(Output output) {
        Outcome outcome = output.outcome();
        return new ResultBatch(
                output.columns(),
                output.columnTypes(),
                new BatchRows(output.columns(), output.batches()),
                outcome == null ? null : Summary.of(outcome));
    }

    @Override
    public void close() {
        call.cancel();
    }
}
