package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import org.jspecify.annotations.Nullable;

/** An operator that turns each batch into one batch. */
abstract class Mapping implements Operator {
    private final Operator input;

    Mapping(Operator input) {
        this.input = input;
    }

    /** Is given at least one row. */
    abstract Batch map(Batch rows);

    @Override
    public final @Nullable Batch next() {
        Batch rows = input.next();
        return rows == null || rows.size() == 0 ? rows : map(rows);
    }
}
