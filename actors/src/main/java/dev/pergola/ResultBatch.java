package dev.pergola;

import dev.pergola.storage.model.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a result. Every result has at least one batch, and only the last may be empty.
 *
 * @param columnTypes as {@link Rows#columnTypes} gives them
 * @param summary null in every batch but the last
 */
public record ResultBatch(
        List<String> columns,
        List<@Nullable ColumnType> columnTypes,
        List<Row> rows,
        @Nullable Summary summary) {
    public boolean isLast() {
        return summary != null;
    }
}
