package dev.pergola.soak.gate.measure;

import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Row;
import dev.pergola.Rows;
import dev.pergola.Statements;
import dev.pergola.query.budget.Counters;
import dev.pergola.soak.journey.Input;
import org.jspecify.annotations.Nullable;

/**
 * One call as a user makes it: text and parameters in, every value read, the cursor closed.
 *
 * @param values how many were not null, which is kept so that no compiler drops the reading
 */
record TimedCall(
        long nanos,
        long firstRowNanos,
        long returned,
        long values,
        Counters counters,
        @Nullable PergolaException failure) {
    static TimedCall make(Statements database, String text, Input input, QueryOptions options) {
        long returned = 0;
        long values = 0;
        long firstRow = 0;
        Counters counters = Counters.NONE;
        PergolaException failure = null;
        long start = System.nanoTime();
        try (Rows rows = database.query(text, input.parameters(), options)) {
            int columns = rows.columns().size();
            while (rows.next()) {
                if (returned++ == 0) {
                    firstRow = System.nanoTime();
                }
                Row row = rows.row();
                for (int column = 0; column < columns; column++) {
                    values += row.get(column) == null ? 0 : 1;
                }
            }
            counters = rows.summary().counters();
        } catch (PergolaException e) {
            failure = e;
        }
        long end = System.nanoTime();
        return new TimedCall(
                end - start, (returned == 0 ? end : firstRow) - start, returned, values, counters, failure);
    }
}
