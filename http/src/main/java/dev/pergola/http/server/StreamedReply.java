package dev.pergola.http.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pergola.http.wire.ReplyFormat;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.NotUsed;
import org.apache.pekko.http.javadsl.model.ContentType;
import org.apache.pekko.http.javadsl.model.HttpCharsets;
import org.apache.pekko.http.javadsl.model.HttpEntities;
import org.apache.pekko.http.javadsl.model.HttpProtocol;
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

    static CompletionStage<HttpResponse> respond(EncodedRows rows, Connection connection, HttpProtocol protocol) {
        return rows.next().thenApply(first -> {
            if (first.last()) {
                return HttpResponse.create().withEntity(NDJSON, first.bytes());
            }
            // The reply is under way until its last line has left, which is after the query has ended.
            Runnable cancellation = rows::close;
            connection.watch(cancellation);
            Source<ByteString, NotUsed> lines = Source.single(first.bytes())
                    .concatLazy(rest(rows))
                    .watchTermination((unused, sent) -> {
                        sent.whenComplete((done, error) -> {
                            rows.close();
                            connection.unwatch(cancellation);
                        });
                        return unused;
                    });
            return streaming(NDJSON, lines, protocol);
        });
    }

    static HttpResponse streaming(ContentType type, Source<ByteString, ?> bytes, HttpProtocol protocol) {
        // HTTP/1.0, which some proxies speak, has no chunks.
        return protocol.equals(HttpProtocols.HTTP_1_0)
                ? HttpResponse.create().withEntity(HttpEntities.createCloseDelimited(type, bytes))
                : HttpResponse.create().withEntity(HttpEntities.createChunked(type, bytes));
    }

    private static Source<ByteString, NotUsed> rest(EncodedRows rows) {
        return Source.<Boolean, ByteString>unfoldAsync(
                false,
                ended -> ended
                        ? completedFuture(Optional.empty())
                        : rows.next()
                                .exceptionally(StreamedReply::errorLine)
                                .thenApply(part -> Optional.of(Pair.create(part.last(), part.bytes()))));
    }

    private static EncodedRows.Part errorLine(Throwable failure) {
        return new EncodedRows.Part(ByteString.fromArrayUnsafe(ReplyFormat.errorLine(Problems.of(failure))), true);
    }
}
