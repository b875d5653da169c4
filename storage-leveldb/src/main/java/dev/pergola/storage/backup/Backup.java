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
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes and verifies backups. Both block, and fail with {@code cancelled} soon after they are told to. */
public final class Backup {
    private Backup() {}

    /** The backup appears whole and synced, or not at all, at a path that is missing or an empty folder. */
    public static BackupSummary write(
            DatabaseImage image, Path target, BackupProgress progress, BooleanSupplier cancelled) {
        try (StagedFolder staged = StagedFolder.beside(outsideOthers(target))) {
            boolean sameDisk = Files.getFileStore(staged.path()).equals(Files.getFileStore(image.folder()));
            long storeBytes = sameDisk ? DurableFiles.treeBytes(image.folder()) : 0;
            BackupManifest manifest = copy(image, new FolderFiles(staged.path(), storeBytes), progress, cancelled);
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
    public static Path outsideOthers(Path target) {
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

    /** The manifest comes last. */
    static BackupManifest copy(
            DatabaseImage image, BackupFiles files, BackupProgress progress, BooleanSupplier cancelled)
            throws IOException {
        List<Part> parts = new ArrayList<>();
        Function<@Nullable String, Pace> paceOf =
                graph -> new Pace(progress, cancelled, Stage.WRITING, graph, BackupProgress.UNKNOWN);
        String name = BackupManifest.fileName(0);
        KeyFile system = KeyFileWriter.write(files, name, image.system(), NewDatabase::isPortable, paceOf.apply(null));
        parts.add(new Part(name, null, system));
        for (Map.Entry<String, Snapshot> graph : image.graphs().entrySet()) {
            name = BackupManifest.fileName(parts.size());
            KeyFile keys = KeyFileWriter.write(
                    files, name, graph.getValue().view(), key -> true, paceOf.apply(graph.getKey()));
            parts.add(new Part(name, graph.getKey(), keys));
        }
        BackupManifest manifest = new BackupManifest(image.taken(), parts);
        try (OutputStream out = files.create(BackupManifest.FILE)) {
            out.write(manifest.toBytes());
        }
        return manifest;
    }
}
