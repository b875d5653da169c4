package dev.pergola;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a result. Every result has at least one batch, and only the last may be empty.
 *
 * @param summary null in every batch but the last
 */
public record ResultBatch(
        List<String> columns, List<Row> rows, @Nullable Summary summary) {
    public boolean isLast() {
        return summary != null;
    }
}
