package dev.pergola.storage.backup;

import dev.pergola.storage.backup.BackupManifest.Part;
import dev.pergola.storage.backup.BackupProgress.Stage;
import dev.pergola.storage.check.CheckReport;
import dev.pergola.storage.check.GraphCheck;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.RealPaths;
import dev.pergola.storage.disk.StagedFolder;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.NewDatabase;
import dev.pergola.storage.keyspace.EntrySink;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Makes a new database of a backup: it verifies each file as it loads it, and checks each graph before it publishes. */
public final class Restore {
    private static final int CHECK_STEPS_BETWEEN_REPORTS = 1 << 14;

    private final Path backup;
    private final BackupManifest manifest;
    private final RestoreOptions options;
    private final BackupProgress progress;
    private final BooleanSupplier cancelled;
    private final Map<String, CheckReport> checks = new LinkedHashMap<>();
    private long checkSteps;

    private Restore(Path backup, RestoreOptions options, BackupProgress progress, BooleanSupplier cancelled) {
        this.backup = backup;
        this.manifest = BackupManifest.read(backup);
        this.options = options;
        this.progress = progress;
        this.cancelled = cancelled;
    }

    /** The database appears whole and synced, or not at all, at a path that is missing or an empty folder. Blocks. */
    public static RestoreSummary run(
            Path backup, Path target, RestoreOptions options, BackupProgress progress, BooleanSupplier cancelled) {
        Restore restore = new Restore(RealPaths.of(backup), options, progress, cancelled);
        Path folder = Backup.outsideOthers(target);
        options.engine().requireUsable(folder);
        try {
            if (Files.exists(folder)) {
                // It may be a mount point, or the one folder that this user can write, so it is not replaced.
                restore.fill(folder);
            } else {
                try (StagedFolder staged = StagedFolder.beside(folder)) {
                    restore.fill(staged.path());
                    staged.publish();
                }
            }
        } catch (IOException e) {
            throw DiskErrors.failed("restore to", target, e);
        }
        return new RestoreSummary(restore.manifest.summary(), Collections.unmodifiableMap(restore.checks));
    }

    private void fill(Path folder) throws IOException {
        try (NewDatabase database = NewDatabase.in(folder, options.engine())) {
            for (Part part : manifest.parts()) {
                if (part.graph() != null) {
                    check(part.graph(), database.addGraph(part.graph(), sink -> load(part, sink)));
                }
            }
            database.publish(sink -> load(manifest.parts().get(0), sink));
        }
    }

    private void load(Part part, EntrySink sink) {
        Pace pace = new Pace(
                progress, cancelled, Stage.LOADING, part.graph(), part.file().keys());
        KeyFileReader.read(backup.resolve(part.fileName()), part.file(), sink, pace);
    }

    private void check(String graph, Path keyspaceFolder) {
        Pace pace = new Pace(progress, cancelled, Stage.CHECKING, graph, BackupProgress.UNKNOWN);
        checkSteps = 0;
        CheckReport report;
        try (Keyspace keyspace = options.engine().open(keyspaceFolder);
                KeyView view = keyspace.view()) {
            // The check asks once for each key, and the pace throws if the answer is yes.
            report = GraphCheck.run(view, () -> {
                if (++checkSteps % CHECK_STEPS_BETWEEN_REPORTS == 0) {
                    pace.reached(checkSteps);
                }
                return false;
            });
        }
        boolean repairable = report.damage().keySet().stream().allMatch(damage -> damage.repairable());
        if (!report.isClean() && !(repairable && options.acceptRepairable())) {
            throw new CodedException(
                    ErrorCode.CORRUPT_STORE,
                    "The graph " + graph + " was already damaged when " + backup + " was taken: "
                            + report.examples().get(0).description() + ". Nothing was restored. "
                            + (repairable
                                    ? "A repair mends this: restore with repairable damage accepted, then repair."
                                    : "Use an earlier backup."));
        }
        checks.put(graph, report);
    }
}
