package dev.pergola.http.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pergola.AsyncRows;
import dev.pergola.actors.Background;
import dev.pergola.http.wire.Problem;
import dev.pergola.http.wire.ReplyFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.pekko.NotUsed;
import org.apache.pekko.http.javadsl.model.ContentTypes;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.stream.javadsl.Source;
import org.apache.pekko.util.ByteString;

/** The ways in which a handler answers. For work that writes its reply as it goes, see {@link WrittenReplies}. */
final class Replies {
    private Replies() {}

    /** A map or a list of values. */
    static CompletionStage<HttpResponse> json(Exchange exchange, Object document) {
        return completedFuture(response(exchange, document));
    }

    /** The document that the work makes, on a thread of its own. The end of the request interrupts it. */
    static CompletionStage<HttpResponse> blocking(Exchange exchange, Supplier<?> work) {
        return CompletableFuture.supplyAsync(
                () -> response(exchange, exchange.lifetime.interrupting(work)), Background.UNBOUNDED);
    }

    /** The document made of a call's result. The end of the request cancels the call. */
    static <T> CompletionStage<HttpResponse> later(
            Exchange exchange, CompletionStage<T> call, Function<T, ?> documentOf) {
        CompletableFuture<T> future = call.toCompletableFuture();
        exchange.lifetime.whenOver(() -> future.cancel(false));
        return future.thenApply(result -> response(exchange, documentOf.apply(result)));
    }

    /** NDJSON if the request accepts it, and else one object. The end of the request closes the cursor. */
    static CompletionStage<HttpResponse> rows(Exchange exchange, AsyncRows rows) {
        return exchange.acceptsLines()
                ? StreamedReply.respond(new EncodedRows(rows, ReplyFormat.NDJSON, exchange), exchange)
                : new WholeReply(new EncodedRows(rows, ReplyFormat.JSON, exchange), exchange).respond();
    }

    static HttpResponse failure(Exchange exchange, Throwable failure) {
        return Problems.response(problem(exchange, failure));
    }

    /** The last line of a streamed reply that fails. */
    static byte[] errorLine(Exchange exchange, Throwable failure) {
        return ReplyFormat.errorLine(problem(exchange, failure));
    }

    /** Every body that is not sent in one piece goes through this, since the request lasts until the body has left. */
    static Source<ByteString, NotUsed> sending(Exchange exchange, Source<ByteString, ?> bytes) {
        return bytes.watchTermination((unused, sent) -> {
            sent.whenComplete((done, error) -> {
                if (error == null) {
                    exchange.timeline.finish();
                }
                exchange.lifetime.end();
            });
            return NotUsed.getInstance();
        });
    }

    private static Problem problem(Exchange exchange, Throwable failure) {
        Problem problem = Problems.of(failure);
        exchange.timeline.fail(problem.code());
        return problem;
    }

    private static HttpResponse response(Exchange exchange, Object document) {
        return HttpResponse.create()
                .withEntity(ContentTypes.APPLICATION_JSON, exchange.values().write(document));
    }
}
