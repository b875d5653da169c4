package dev.pergola.http.server;

import dev.pergola.AsyncRows;
import dev.pergola.ResultBatch;
import dev.pergola.Summary;
import dev.pergola.http.wire.ReplyFormat;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.util.ByteString;

/** A running query as the bytes of its reply. It ends with its last part, with a failure, or with its request. */
final class EncodedRows {
    record Part(ByteString bytes, boolean last) {}

    private final AsyncRows rows;
    private final ReplyFormat format;
    private final Exchange exchange;
    private boolean first = true;

    EncodedRows(AsyncRows rows, ReplyFormat format, Exchange exchange) {
        this.rows = rows;
        this.format = format;
        this.exchange = exchange;
        exchange.lifetime.whenOver(rows::close);
    }

    /** Ask again only when the part has come, and not after the last. */
    CompletionStage<Part> next() {
        exchange.timeline.resume();
        return rows.next().thenApply(this::encode);
    }

    private Part encode(ResultBatch batch) {
        Summary summary = batch.summary();
        ResultBatch warned = summary == null
                ? batch
                : new ResultBatch(
                        batch.columns(),
                        batch.columnTypes(),
                        batch.rows(),
                        exchange.grant().warnIn(summary));
        byte[] bytes = format.encode(warned, first, exchange.values());
        first = false;
        exchange.timeline.rest();
        return new Part(ByteString.fromArrayUnsafe(bytes), batch.isLast());
    }
}
