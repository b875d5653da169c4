package dev.pergola.storage.backup;

import dev.pergola.storage.backup.BackupManifest.Part;
import dev.pergola.storage.backup.BackupProgress.Stage;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.disk.RealPaths;
import dev.pergola.storage.disk.StagedFolder;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.folder.NewDatabase;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.keyspace.EntrySink;
import dev.pergola.storage.keyspace.KeyView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes and verifies backups. Both block, and fail with {@code cancelled} soon after they are told to. */
public final class Backup {
    private final Path folder;
    private final long storeBytesOnDisk;
    private final BackupProgress progress;
    private final BooleanSupplier cancelled;
    private final List<Part> parts = new ArrayList<>();

    private Backup(Path folder, long storeBytesOnDisk, BackupProgress progress, BooleanSupplier cancelled) {
        this.folder = folder;
        this.storeBytesOnDisk = storeBytesOnDisk;
        this.progress = progress;
        this.cancelled = cancelled;
    }

    /** The backup appears whole and synced, or not at all, at a path that is missing or an empty folder. */
    public static BackupSummary write(
            DatabaseImage image, Path target, BackupProgress progress, BooleanSupplier cancelled) {
        try (StagedFolder staged = StagedFolder.beside(outsideOthers(target))) {
            boolean sameDisk = Files.getFileStore(staged.path()).equals(Files.getFileStore(image.folder()));
            Backup backup = new Backup(
                    staged.path(), sameDisk ? DurableFiles.treeBytes(image.folder()) : 0, progress, cancelled);
            backup.copy(null, image.system(), NewDatabase::isPortable);
            for (Map.Entry<String, Snapshot> graph : image.graphs().entrySet()) {
                backup.copy(graph.getKey(), graph.getValue().view(), key -> true);
            }
            BackupManifest manifest = new BackupManifest(image.taken(), backup.parts);
            manifest.write(staged.path());
            staged.publish();
            return manifest.summary();
        } catch (IOException e) {
            throw DiskErrors.failed("write", target, e);
        }
    }

    /** Reads every byte. Fails with {@code corrupt_store}, {@code unsupported_format} or {@code not_found}. */
    public static BackupSummary verify(Path backup, BackupProgress progress, BooleanSupplier cancelled) {
        Path folder = RealPaths.of(backup);
        BackupManifest manifest = BackupManifest.read(folder);
        EntrySink nowhere = (key, keyLength, value, valueLength) -> {};
        for (Part part : manifest.parts()) {
            Pace pace = new Pace(
                    progress,
                    cancelled,
                    Stage.VERIFYING,
                    part.graph(),
                    part.file().keys());
            KeyFileReader.read(folder.resolve(part.fileName()), part.file(), nowhere, pace);
        }
        return manifest.summary();
    }

    /** The target's real path. Inside a database it could be deleted as a leftover, and inside a backup it spoils that. */
    static Path outsideOthers(Path target) {
        Path real = RealPaths.of(target);
        for (Path outer = real.getParent(); outer != null; outer = outer.getParent()) {
            boolean isDatabase = DatabaseFolder.isDatabase(outer);
            if (isDatabase || Files.isRegularFile(outer.resolve(BackupManifest.FILE))) {
                throw new CodedException(
                        ErrorCode.INVALID_ARGUMENT,
                        target + " lies inside the " + (isDatabase ? "database " : "backup ") + outer
                                + ". Name a path outside it.");
            }
        }
        return real;
    }

    private void copy(@Nullable String graph, KeyView view, Predicate<byte[]> wanted) throws IOException {
        String name = BackupManifest.fileName(parts.size());
        Pace pace = new Pace(progress, cancelled, Stage.WRITING, graph, BackupProgress.UNKNOWN);
        parts.add(new Part(name, graph, KeyFileWriter.write(folder, name, view.all(), wanted, storeBytesOnDisk, pace)));
    }
}
