package dev.pergola.actors;

import dev.pergola.operations.BackupStages;
import dev.pergola.operations.Progress;
import dev.pergola.storage.backup.Backup;
import dev.pergola.storage.backup.BackupArchive;
import dev.pergola.storage.backup.BackupSummary;
import dev.pergola.storage.backup.DatabaseImage;
import dev.pergola.storage.graph.Snapshot;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A backup of a live database, on its caller's thread. It keeps each graph's files on disk until it ends. */
public final class DatabaseBackup implements AutoCloseable {
    private final Database database;
    private final List<OpenGraph> entered = new ArrayList<>();
    private final Map<String, Long> expectedKeys = new HashMap<>();

    private DatabaseBackup(Database database) {
        this.database = database;
    }

    public static BackupSummary toFolder(Database database, Path target, Progress progress) {
        try (DatabaseBackup backup = new DatabaseBackup(database);
                DatabaseImage image = backup.capture()) {
            BackupStages stages = new BackupStages(progress, backup.expectedKeys);
            return Backup.write(image, target, stages, Thread.currentThread()::isInterrupted);
        }
    }

    public static BackupSummary toStream(Database database, OutputStream target) {
        try (DatabaseBackup backup = new DatabaseBackup(database)) {
            return BackupArchive.write(backup::capture, target, Thread.currentThread()::isInterrupted);
        }
    }

    @Override
    public void close() {
        entered.forEach(OpenGraph::leave);
    }

    private DatabaseImage capture() {
        // Opening a graph may take a second, for which nobody else should wait.
        ChosenGraphs.forEach(
                database, null, name -> ChosenGraphs.enter(database, name).leave());
        return DatabaseImage.capture(database.folder(), this::acquire);
    }

    private Snapshot acquire(String name) {
        OpenGraph graph = ChosenGraphs.enter(database, name);
        entered.add(graph);
        Snapshot snapshot = graph.store().acquire();
        expectedKeys.put(name, KeyEstimate.of(snapshot.header()));
        return snapshot;
    }
}
