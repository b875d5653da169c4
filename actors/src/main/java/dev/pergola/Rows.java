package dev.pergola;

import dev.pergola.storage.model.ColumnType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over a result, which reads as its current {@link Row}. It sees one snapshot, whatever is committed
 * meanwhile, and computes rows only as they are asked for. One thread reads it at a time; any thread may close it.
 */
public interface Rows extends Row, AutoCloseable {
    /**
     * Moves to the next row. False means that the result was complete: a query that stops for any other reason throws
     * {@link PergolaException}, now and on each later call.
     */
    boolean next();

    /** The type that the statement gives each column, whatever its rows; null where only the values show one. */
    List<@Nullable ColumnType> columnTypes();

    /** The current row, which stays valid after the cursor moves on. */
    Row row();

    /** What the statement did. Known once {@link #next} has returned false; before that it is an error to ask. */
    Summary summary();

    /** Reads all the rows that are left. */
    default List<Row> toList() {
        List<Row> rows = new ArrayList<>();
        while (next()) {
            rows.add(row());
        }
        return rows;
    }

    /** Cancels the query if it is still running, and frees its snapshot. */
    @Override
    void close();
}
