package dev.pergola.http.client;

import dev.pergola.PergolaException;
import dev.pergola.ResultBatch;
import dev.pergola.Row;
import dev.pergola.Rows;
import dev.pergola.Summary;
import dev.pergola.actors.Failures;
import dev.pergola.storage.model.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The blocking cursor over an NDJSON reply. */
final class RemoteRows implements Rows {
    private final RemoteAsyncRows batches;
    private ResultBatch batch;
    private int next;
    private @Nullable Row current;
    private boolean ended;
    private volatile boolean closed;

    /** Blocks until the first rows. */
    RemoteRows(RemoteAsyncRows batches) {
        this.batches = batches;
        this.batch = batches.awaitNext();
    }

    @Override
    public boolean next() {
        if (closed && !ended) {
            throw new PergolaException(Failures.cancelled());
        }
        current = null;
        while (next == batch.rows().size()) {
            if (batch.isLast()) {
                ended = true;
                return false;
            }
            batch = batches.awaitNext();
            next = 0;
        }
        current = batch.rows().get(next++);
        return true;
    }

    @Override
    public List<String> columns() {
        return batch.columns();
    }

    @Override
    public List<@Nullable Object> values() {
        return row().values();
    }

    @Override
    public List<@Nullable ColumnType> columnTypes() {
        return batch.columnTypes();
    }

    @Override
    public Row row() {
        if (current == null) {
            throw new PergolaException(Failures.onNoRow());
        }
        return current;
    }

    @Override
    public Summary summary() {
        Summary summary = batch.summary();
        if (summary == null || !(ended || columns().isEmpty())) {
            throw new PergolaException(Failures.noSummaryYet());
        }
        return summary;
    }

    @Override
    public void close() {
        closed = true;
        batches.close();
    }
}
