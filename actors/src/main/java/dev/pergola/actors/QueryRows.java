package dev.pergola.actors;

import dev.pergola.query.QueryRun;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.model.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a query's run into outputs. */
record QueryRows(
        QueryRun run,
        List<String> columns,
        List<@Nullable ColumnType> columnTypes,
        List<String> warnings,
        long sequence,
        RowBuffer rows)
        implements TaskRun {
    @Override
    public Step advance(long nanos) {
        rows.fill(run, nanos);
        if (run.done()) {
            return new Output(
                    columns,
                    columnTypes,
                    rows.take(),
                    new Outcome(ChangeCounts.NONE, warnings, run.counters(), sequence));
        } else if (rows.hasRowsToStream()) {
            run.awaitConsumer();
            return new Output(columns, columnTypes, rows.take(), null);
        }
        return Step.Unfinished.INSTANCE;
    }

    @Override
    public void cancel() {
        run.cancel();
    }

    @Override
    public void close() {
        run.close();
        rows.close();
    }
}
