package dev.pergola;

import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.model.ColumnType;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A whole result, in memory. It has no columns if no statement returns rows.
 *
 * @param columnTypes as {@link Rows#columnTypes} gives them
 */
public record Result(List<String> columns, List<@Nullable ColumnType> columnTypes, List<Row> rows, Summary summary)
        implements Iterable<Row> {
    /** The only row. Throws {@code not_found} if there is none, and {@code invalid_argument} if there are several. */
    public Row single() {
        if (rows.size() != 1) {
            throw new PergolaException(
                    rows.isEmpty() ? ErrorCode.NOT_FOUND : ErrorCode.INVALID_ARGUMENT,
                    "One row was expected, but the result has " + rows.size() + ".");
        }
        return rows.get(0);
    }

    public ChangeCounts changes() {
        return summary.changes();
    }

    @Override
    public Iterator<Row> iterator() {
        return rows.iterator();
    }
}
