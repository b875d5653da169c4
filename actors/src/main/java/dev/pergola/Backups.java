package dev.pergola;

import dev.pergola.operations.BackupStages;
import dev.pergola.operations.Operations;
import dev.pergola.operations.Progress;
import dev.pergola.storage.backup.Backup;
import dev.pergola.storage.backup.BackupSummary;
import dev.pergola.storage.backup.Restore;
import dev.pergola.storage.backup.RestoreOptions;
import dev.pergola.storage.backup.RestoreSummary;
import java.nio.file.Path;
import java.util.Map;

/** What needs no open database: verifying and restoring what {@link Operations#backup} wrote. An interrupt cancels. */
public final class Backups {
    private Backups() {}

    public static BackupSummary verify(Path backup) {
        return verify(backup, Progress.NONE);
    }

    /** Reads every byte. Fails with {@code corrupt_store}, {@code unsupported_format} or {@code not_found}. */
    public static BackupSummary verify(Path backup, Progress progress) {
        return EmbeddedPergola.coded(() ->
                Backup.verify(backup, new BackupStages(progress, Map.of()), Thread.currentThread()::isInterrupted));
    }

    public static RestoreSummary restore(Path backup, Path database) {
        return restore(backup, database, EmbeddedPergola.coded(RestoreOptions::defaults), Progress.NONE);
    }

    /** Makes a new database in a missing or empty folder. It appears whole, and only after each graph is checked. */
    public static RestoreSummary restore(Path backup, Path database, RestoreOptions options, Progress progress) {
        return EmbeddedPergola.coded(() -> Restore.run(
                backup,
                database,
                options,
                new BackupStages(progress, Map.of()),
                Thread.currentThread()::isInterrupted));
    }
}
