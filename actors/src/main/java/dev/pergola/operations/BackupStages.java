package dev.pergola.operations;

import dev.pergola.storage.backup.BackupProgress;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts the counts of a backup, a verification or a restore as stages and fractions. */
public final class BackupStages implements BackupProgress {
    private final Progress progress;
    private final Map<String, Long> expectedKeys;
    private long lastTotal = UNKNOWN;

    /** The keys expected of each graph serve for stages that do not know their totals. */
    public BackupStages(Progress progress, Map<String, Long> expectedKeys) {
        this.progress = progress;
        this.expectedKeys = expectedKeys;
    }

    @Override
    public void reached(Stage stage, @Nullable String graph, long keys, long totalKeys) {
        if (graph == null) {
            return;
        }
        // A restore checks a graph right after it has loaded it.
        lastTotal = totalKeys != UNKNOWN ? totalKeys : expectedKeys.getOrDefault(graph, lastTotal);
        progress.advanced(
                stage.name().toLowerCase(Locale.ROOT) + " " + graph,
                lastTotal <= 0 ? Progress.UNKNOWN : Math.min(1, (double) keys / lastTotal));
    }
}
