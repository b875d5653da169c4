package dev.pergola.http.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pergola.http.wire.Problem;
import dev.pergola.storage.error.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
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

    private final BodyMemory memory = new BodyMemory();
    private ByteArrayOutputStream kept = new ByteArrayOutputStream(256);
    private long seen;

    private RequestBody() {}

    /** The body's memory is charged until the answer is ready. */
    static <T> CompletionStage<T> read(
            HttpRequest request, ActorSystem system, Function<byte[], CompletionStage<T>> answer) {
        RequestBody body = new RequestBody();
        return body.receive(request, system).thenCompose(answer).whenComplete((reply, error) -> body.memory.release());
    }

    private CompletionStage<byte[]> receive(HttpRequest request, ActorSystem system) {
        HttpEntity entity = request.entity();
        if (entity.getContentLengthOption().orElse(0) > MAX_BYTES) {
            return skip(request, system).thenApply(skipped -> {
                throw tooLarge();
            });
        } else if (entity instanceof HttpEntity.Strict whole) {
            add(whole.getData());
            return completedFuture(this).thenApply(RequestBody::take);
        }
        return entity.withSizeLimit(MAX_SKIPPED_BYTES)
                .getDataBytes()
                .runWith(Sink.foreach(this::add), system)
                .handle((done, error) -> {
                    if (seen > MAX_BYTES) {
                        throw tooLarge();
                    } else if (error != null) {
                        throw new Problems.Refusal(new Problem(
                                ErrorCode.INVALID_ARGUMENT,
                                "The request body did not arrive whole: " + error.getMessage()));
                    }
                    return take();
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
        byte[] array = bytes.toArrayUnsafe();
        if (seen <= MAX_BYTES && memory.add(array)) {
            kept.writeBytes(array);
        } else {
            kept = new ByteArrayOutputStream(0);
        }
    }

    private byte[] take() {
        Problem refusal = memory.refusal();
        if (refusal != null) {
            throw new Problems.Refusal(refusal);
        }
        byte[] whole = kept.toByteArray();
        kept = new ByteArrayOutputStream(0);
        return whole;
    }

    private static Problems.Refusal tooLarge() {
        return new Problems.Refusal(new Problem(
                413,
                ErrorCode.LIMIT_EXCEEDED,
                "A request body may have at most 8 MiB. Send the data in several parts."));
    }
}
