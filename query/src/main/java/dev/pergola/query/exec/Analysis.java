package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.value.ValueVector;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Runs a query to its end for {@code EXPLAIN ANALYZE}, drops its rows, and gives a report, whose columns are the slots from 0. */
public final class Analysis implements Operator {
    private final Operator query;
    private final LongFunction<List<List<String>>> report;
    private long rows;
    private @Nullable Replay lines;

    /** The report is given the number of the query's rows. */
    public Analysis(Operator query, LongFunction<List<List<String>>> report) {
        this.query = query;
        this.report = report;
    }

    @Override
    public @Nullable Batch next() {
        if (lines == null) {
            Batch batch = query.next();
            if (batch != null) {
                rows += batch.size();
                return Batch.EMPTY;
            }
            List<List<String>> columns = report.apply(rows);
            Batch all = new Batch().reset(columns.get(0).size());
            for (int slot = 0; slot < columns.size(); slot++) {
                ValueVector text = new ValueVector();
                columns.get(slot).forEach(text::append);
                all.put(slot, text);
            }
            lines = new Replay(all, all.size(), IntUnaryOperator.identity());
        }
        return lines.next();
    }
}
