package dev.pergola.storage.backup;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Counts the keys of one stage of one keyspace, and at each step reports them and heeds a cancellation. */
final class Pace {
    private final BackupProgress progress;
    private final BooleanSupplier cancelled;
    private final BackupProgress.Stage stage;
    private final @Nullable String graph;
    private final long totalKeys;

    Pace(
            BackupProgress progress,
            BooleanSupplier cancelled,
            BackupProgress.Stage stage,
            @Nullable String graph,
            long totalKeys) {
        this.progress = progress;
        this.cancelled = cancelled;
        this.stage = stage;
        this.graph = graph;
        this.totalKeys = totalKeys;
        reached(0);
    }

    static CodedException cancelled() {
        return new CodedException(ErrorCode.CANCELLED, "Cancelled before the end. Nothing was changed.");
    }

    void reached(long keys) {
        if (cancelled.getAsBoolean()) {
            throw cancelled();
        }
        progress.reached(stage, graph, keys, totalKeys);
    }
}
