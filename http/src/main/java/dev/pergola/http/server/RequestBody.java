package dev.pergola.http.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pergola.http.wire.Problem;
import dev.pergola.storage.error.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.Done;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.http.javadsl.model.HttpEntity;
import org.apache.pekko.http.javadsl.model.HttpRequest;
import org.apache.pekko.stream.javadsl.Sink;
import org.apache.pekko.util.ByteString;

/**
 * Takes in the body of a request. One that is refused is still read, up to a point, since many clients do not look at a
 * reply until they have sent everything.
 */
final class RequestBody {
    private static final int MAX_BYTES = 8 << 20;
    private static final long MAX_SKIPPED_BYTES = 64 << 20;

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream(256);
    private long seen;

    private RequestBody() {}

    static CompletionStage<byte[]> read(HttpRequest request, ActorSystem system) {
        HttpEntity entity = request.entity();
        if (entity.getContentLengthOption().orElse(0) > MAX_BYTES) {
            return skip(request, system).thenApply(skipped -> {
                throw tooLarge();
            });
        } else if (entity instanceof HttpEntity.Strict whole) {
            return completedFuture(whole.getData().toArray());
        }
        RequestBody body = new RequestBody();
        return entity.withSizeLimit(MAX_SKIPPED_BYTES)
                .getDataBytes()
                .runWith(Sink.foreach(body::add), system)
                .handle((done, error) -> {
                    if (body.seen > MAX_BYTES) {
                        throw tooLarge();
                    } else if (error != null) {
                        throw new Problems.Refusal(new Problem(
                                ErrorCode.INVALID_ARGUMENT,
                                "The request body did not arrive whole: " + error.getMessage()));
                    }
                    return body.kept.toByteArray();
                });
    }

    /** Never fails. */
    static CompletionStage<Done> skip(HttpRequest request, ActorSystem system) {
        HttpEntity entity = request.entity();
        if (entity instanceof HttpEntity.Strict
                || request.getHeader("expect").isPresent()
                || entity.getContentLengthOption().orElse(0) > MAX_SKIPPED_BYTES) {
            return completedFuture(Done.done());
        }
        return entity.withSizeLimit(MAX_SKIPPED_BYTES)
                .getDataBytes()
                .runWith(Sink.ignore(), system)
                .exceptionally(error -> Done.done());
    }

    private void add(ByteString bytes) {
        seen += bytes.size();
        if (seen <= MAX_BYTES) {
            kept.writeBytes(bytes.toArrayUnsafe());
        }
    }

    private static Problems.Refusal tooLarge() {
        return new Problems.Refusal(new Problem(
                413,
                ErrorCode.LIMIT_EXCEEDED,
                "A request body may have at most 8 MiB. Send the data in several parts."));
    }
}
