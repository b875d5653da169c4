package dev.pergola;

import dev.pergola.query.RowBatch;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** Column batches, none of them empty, read as a list of rows without copying them. */
final class BatchRows extends AbstractList<Row> implements RandomAccess {
    private final List<String> columns;
    private final List<RowBatch> batches;

    /** The first row of each batch, and then the size. */
    private final int[] starts;

    BatchRows(List<String> columns, List<RowBatch> batches) {
        this.columns = columns;
        this.batches = batches;
        this.starts = new int[batches.size() + 1];
        for (int i = 0; i < batches.size(); i++) {
            starts[i + 1] = Math.addExact(starts[i], batches.get(i).size());
        }
    }

    @Override
    public int size() {
        return starts[starts.length - 1];
    }

    @Override
    public Row get(int index) {
        int found = Arrays.binarySearch(starts, Objects.checkIndex(index, size()));
        int batch = found >= 0 ? found : -found - 2;
        return new BatchRow(columns, batches.get(batch), index - starts[batch]);
    }

    /** Equal to another row with the same columns and values. */
    static final class BatchRow implements Row {
        private final List<String> columns;
        private final RowBatch batch;
        private final int row;

        BatchRow(List<String> columns, RowBatch batch, int row) {
            this.columns = columns;
            this.batch = batch;
            this.row = row;
        }

        @Override
        public List<String> columns() {
            return columns;
        }

        @Override
        public @Nullable Object get(int column) {
            return column >= 0 && column < columns.size() ? batch.get(row, column) : Row.super.get(column);
        }

        @Override
        public List<@Nullable Object> values() {
            return new AbstractList<@Nullable Object>() {
                @Override
                public @Nullable Object get(int column) {
                    return batch.get(row, Objects.checkIndex(column, size()));
                }

                @Override
                public int size() {
                    return columns.size();
                }
            };
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof BatchRow that && columns.equals(that.columns) && values().equals(that.values());
        }

        @Override
        public int hashCode() {
            return values().hashCode();
        }

        @Override
        public String toString() {
            return toMap().toString();
        }
    }
}
