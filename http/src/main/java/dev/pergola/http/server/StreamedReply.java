package dev.pergola.http.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.NotUsed;
import org.apache.pekko.http.javadsl.model.ContentType;
import org.apache.pekko.http.javadsl.model.HttpCharsets;
import org.apache.pekko.http.javadsl.model.HttpEntities;
import org.apache.pekko.http.javadsl.model.HttpProtocols;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.MediaTypes;
import org.apache.pekko.japi.Pair;
import org.apache.pekko.stream.javadsl.Source;
import org.apache.pekko.util.ByteString;

/**
 * An NDJSON reply, computed only as fast as the client reads. A failure before the first rows has its own status; a
 * later one is the last line.
 */
final class StreamedReply {
    static final ContentType NDJSON = MediaTypes.applicationWithFixedCharset("x-ndjson", HttpCharsets.UTF_8)
            .toContentType();

    private StreamedReply() {}

    static CompletionStage<HttpResponse> respond(EncodedRows rows, Exchange exchange) {
        return rows.next()
                .thenApply(first -> first.last()
                        ? HttpResponse.create().withEntity(NDJSON, first.bytes())
                        : streaming(NDJSON, Source.single(first.bytes()).concatLazy(rest(rows, exchange)), exchange));
    }

    static HttpResponse streaming(ContentType type, Source<ByteString, ?> body, Exchange exchange) {
        Source<ByteString, NotUsed> bytes = Replies.sending(exchange, body);
        // HTTP/1.0, which some proxies speak, has no chunks.
        return exchange.request().protocol().equals(HttpProtocols.HTTP_1_0)
                ? HttpResponse.create().withEntity(HttpEntities.createCloseDelimited(type, bytes))
                : HttpResponse.create().withEntity(HttpEntities.createChunked(type, bytes));
    }

    private static Source<ByteString, NotUsed> rest(EncodedRows rows, Exchange exchange) {
        return Source.<Boolean, ByteString>unfoldAsync(
                false,
                ended -> ended
                        ? completedFuture(Optional.empty())
                        : rows.next()
                                .exceptionally(failure -> new EncodedRows.Part(
                                        ByteString.fromArrayUnsafe(Replies.errorLine(exchange, failure)), true))
                                .thenApply(part -> Optional.of(Pair.create(part.last(), part.bytes()))));
    }
}
