package dev.pergola.http.server;

import dev.pergola.AsyncRows;
import dev.pergola.ResultBatch;
import dev.pergola.Summary;
import dev.pergola.http.wire.ReplyFormat;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.apache.pekko.util.ByteString;

/** A running query as the bytes of its reply. It ends with its last part, with a failure, or when its client hangs up. */
final class EncodedRows {
    record Part(ByteString bytes, boolean last) {}

    private final AsyncRows rows;
    private final ReplyFormat format;
    private final List<String> serverWarnings;
    private final Connection connection;
    private final Runnable cancellation = this::close;
    private boolean first = true;

    EncodedRows(AsyncRows rows, ReplyFormat format, List<String> serverWarnings, Connection connection) {
        this.rows = rows;
        this.format = format;
        this.serverWarnings = serverWarnings;
        this.connection = connection;
        connection.watch(cancellation);
    }

    /** Ask again only when the part has come, and not after the last. */
    CompletionStage<Part> next() {
        return rows.next().thenApply(this::encode).whenComplete((part, error) -> {
            if (error != null || part.last()) {
                close();
            }
        });
    }

    void close() {
        connection.unwatch(cancellation);
        rows.close();
    }

    private Part encode(ResultBatch batch) {
        byte[] bytes = format.encode(withServerWarnings(batch), first);
        first = false;
        return new Part(ByteString.fromArrayUnsafe(bytes), batch.isLast());
    }

    private ResultBatch withServerWarnings(ResultBatch batch) {
        Summary summary = batch.summary();
        if (summary == null || serverWarnings.isEmpty()) {
            return batch;
        }
        List<String> all = Stream.concat(serverWarnings.stream(), summary.warnings().stream())
                .toList();
        return new ResultBatch(
                batch.columns(),
                batch.rows(),
                new Summary(summary.changes(), all, summary.counters(), summary.sequence(), summary.replayed()));
    }
}
