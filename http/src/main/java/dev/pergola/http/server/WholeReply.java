package dev.pergola.http.server;

import dev.pergola.actors.Failures;
import dev.pergola.http.wire.ReplyFormat;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.NotUsed;
import org.apache.pekko.http.javadsl.model.ContentTypes;
import org.apache.pekko.http.javadsl.model.HttpEntities;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.stream.javadsl.Source;
import org.apache.pekko.util.ByteString;

/**
 * A JSON reply. None of it is sent until the query has ended, so that its status is always true. Until the client has
 * it, it counts against the query's memory budget and against the memory that all queries share.
 */
final class WholeReply {
    /** A reply this small leaves in one write, and is not worth counting. */
    private static final int SMALL_BYTES = 32 << 10;

    private static final String WAY_OUT =
            "Send Accept: " + ReplyFormat.NDJSON_MEDIA_TYPE + ", or use a cursor, to stream the rows";

    /** Rows come only after the commit, so this failure, unlike others, may follow a change. */
    private static final String COMMITTED = " Anything that the request wrote has been committed.";

    private final EncodedRows rows;
    private final long maxBytes;
    private final Exchange exchange;
    private final CompletableFuture<HttpResponse> response = new CompletableFuture<>();
    private final List<ByteString> parts = new ArrayList<>();

    private long heldBytes;
    private boolean released;

    WholeReply(EncodedRows rows, Exchange exchange) {
        this.rows = rows;
        this.maxBytes = exchange.grant().memoryBytes();
        this.exchange = exchange;
    }

    CompletionStage<HttpResponse> respond() {
        return rows.next().thenCompose(first -> {
            if (first.last() && first.bytes().size() <= SMALL_BYTES) {
                response.complete(HttpResponse.create().withEntity(ContentTypes.APPLICATION_JSON, first.bytes()));
            } else {
                exchange.lifetime.whenOver(this::release);
                collect(CompletableFuture.completedFuture(first));
            }
            return response;
        });
    }

    private void collect(CompletionStage<EncodedRows.Part> next) {
        next.thenAcceptAsync(
                        part -> {
                            hold(part.bytes());
                            if (part.last()) {
                                response.complete(whole());
                            } else {
                                collect(rows.next());
                            }
                        },
                        exchange.services().system().dispatcher())
                .whenComplete((collected, error) -> {
                    if (error != null) {
                        response.completeExceptionally(error);
                    }
                });
    }

    private synchronized void hold(ByteString bytes) {
        if (released) {
            throw Failures.cancelled();
        } else if (heldBytes + bytes.size() > maxBytes) {
            throw new CodedException(
                    ErrorCode.BUDGET_EXCEEDED,
                    "The reply needs more than " + maxBytes + " " + Limit.MEMORY.unit() + ". " + WAY_OUT + ", or raise "
                            + Limit.MEMORY.key() + " in the budget." + COMMITTED);
        } else if (!MemoryPool.PROCESS.tryTake(bytes.size())) {
            throw new CodedException(
                    ErrorCode.BUDGET_EXCEEDED,
                    "The reply does not fit the memory that this server's queries share. " + WAY_OUT + "." + COMMITTED);
        }
        heldBytes += bytes.size();
        parts.add(bytes);
    }

    private synchronized HttpResponse whole() {
        Source<ByteString, NotUsed> bytes = Replies.sending(exchange, Source.from(parts));
        return HttpResponse.create().withEntity(HttpEntities.create(ContentTypes.APPLICATION_JSON, heldBytes, bytes));
    }

    private synchronized void release() {
        released = true;
        MemoryPool.PROCESS.giveBack(heldBytes);
    }
}
