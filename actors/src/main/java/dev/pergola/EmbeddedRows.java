package dev.pergola;

import dev.pergola.actors.Call;
import dev.pergola.actors.Failures;
import dev.pergola.actors.Outcome;
import dev.pergola.actors.Output;
import dev.pergola.query.RowBatch;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.model.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The blocking cursor over a call in this process. */
final class EmbeddedRows implements Rows {
    private final Call call;
    private final List<String> columns;
    private final List<@Nullable ColumnType> columnTypes;
    private final boolean cameWhole;
    private Output output;
    private int nextBatch;
    private RowBatch batch = RowBatch.EMPTY;
    private int row = -1;
    private boolean ended;
    private volatile boolean closed;

    /** Blocks until the first output. */
    EmbeddedRows(Call call) {
        this.call = call;
        this.output = awaitNext(call);
        this.columns = output.columns();
        this.columnTypes = output.columnTypes();
        this.cameWhole = output.isLast();
    }

    static Output awaitNext(Call call) {
        try {
            return call.awaitNext();
        } catch (CodedException e) {
            throw new PergolaException(e);
        }
    }

    @Override
    public boolean next() {
        if (closed && !ended) {
            throw new PergolaException(Failures.cancelled());
        } else if (row + 1 < batch.size()) {
            row++;
            return true;
        }
        batch = RowBatch.EMPTY;
        row = -1;
        while (nextBatch == output.batches().size()) {
            if (output.isLast()) {
                ended = true;
                return false;
            }
            output = awaitNext(call);
            nextBatch = 0;
        }
        batch = output.batches().get(nextBatch++);
        row = 0;
        return true;
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public List<@Nullable ColumnType> columnTypes() {
        return columnTypes;
    }

    @Override
    public Row row() {
        if (row < 0) {
            throw new PergolaException(Failures.onNoRow());
        }
        return new BatchRows.BatchRow(columns, batch, row);
    }

    @Override
    public @Nullable Object get(int column) {
        return row().get(column);
    }

    @Override
    public List<@Nullable Object> values() {
        return row().values();
    }

    @Override
    public Summary summary() {
        Outcome outcome = output.outcome();
        if (outcome == null || !(ended || columns.isEmpty())) {
            throw new PergolaException(Failures.noSummaryYet());
        }
        return Summary.of(outcome);
    }

    @Override
    public void close() {
        closed = true;
        if (!cameWhole) {
            call.cancel();
        }
    }
}
