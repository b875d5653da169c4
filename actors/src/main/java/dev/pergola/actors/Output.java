package dev.pergola.actors;

import dev.pergola.query.RowBatch;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows for the caller, in batches that are not empty. Only the last output of a result has an outcome. */
public record Output(
        List<String> columns,
        List<@Nullable ColumnType> columnTypes,
        List<RowBatch> batches,
        @Nullable Outcome outcome) implements Step {
    static final Output NOTHING = of(Outcome.NONE);

    static Output of(Outcome outcome) {
        return new Output(List.of(), List.of(), List.of(), outcome);
    }

    /** A whole result, of rows that are already in memory. */
    static Output of(List<String> columns, List<? extends List<?>> rows, Outcome outcome) {
        ValueVector[] vectors = new ValueVector[columns.size()];
        long weight = 0;
        for (int column = 0; column < vectors.length; column++) {
            vectors[column] = new ValueVector();
            for (List<?> row : rows) {
                vectors[column].append(row.get(column));
                weight += Values.weigh(row.get(column));
            }
        }
        return new Output(
                columns,
                Collections.nCopies(columns.size(), null),
                rows.isEmpty() ? List.of() : List.of(new RowBatch(vectors, rows.size(), weight)),
                outcome);
    }

    public boolean isLast() {
        return outcome != null;
    }

    /** For the last output. */
    ChangeCounts changes() {
        return Objects.requireNonNull(outcome).changes();
    }

    /** This last output, as its transaction saw it. */
    Output with(ChangeCounts changes, long sequence) {
        Outcome own = Objects.requireNonNull(outcome);
        return new Output(
                columns,
                columnTypes,
                batches,
                new Outcome(changes, own.warnings(), own.counters(), sequence, own.replayed(), own.written()));
    }
}
