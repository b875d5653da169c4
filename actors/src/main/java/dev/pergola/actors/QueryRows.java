package dev.pergola.actors;

import dev.pergola.query.QueryRun;
import dev.pergola.storage.model.ChangeCounts;
import java.util.List;

/** Turns a query's run into outputs. */
record QueryRows(QueryRun run, List<String> columns, List<String> warnings, long sequence, RowBuffer rows)
        implements TaskRun {
    @Override
    public Step advance(long nanos) {
        rows.fill(run, nanos);
        if (run.done()) {
            return new Output(columns, rows.take(), new Outcome(ChangeCounts.NONE, warnings, run.counters(), sequence));
        } else if (rows.hasRowsToStream()) {
            run.awaitConsumer();
            return new Output(columns, rows.take(), null);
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
