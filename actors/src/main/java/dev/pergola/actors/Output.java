package dev.pergola.actors;

import dev.pergola.query.RowBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows for the caller, in batches that are not empty. Only the last output of a result has an outcome. */
public record Output(
        List<String> columns,
        List<RowBatch> batches,
        @Nullable Outcome outcome) implements Step {
    static final Output NOTHING = new Output(List.of(), List.of(), Outcome.NONE);

    public boolean isLast() {
        return outcome != null;
    }
}
