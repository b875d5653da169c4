package dev.pergola.storage.folder;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.disk.FolderLock;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells a database from an empty folder and from someone else's, and lays out a new one. */
final class FolderLayout {
    static final String SYSTEM = "system";
    static final String GRAPHS = "graphs";
    static final String SCRATCH = "scratch";

    /** What a fresh volume or a file browser leaves in a folder that its owner calls empty. */
    private static final Set<String> IN_AN_EMPTY_FOLDER = Set.of(FolderLock.FILE, "lost+found", ".DS_Store");

    private FolderLayout() {}

    /** The engine of the database that is, or may be created, at the path. Without a supplier none may be. Changes nothing. */
    static Engine examine(Path folder, @Nullable Supplier<Engine> engineIfNew) throws IOException {
        boolean isFile = Files.exists(folder) && !Files.isDirectory(folder);
        List<String> names = Files.isDirectory(folder) ? DurableFiles.names(folder) : List.of();
        if (names.contains(FormatMarker.FILE)) {
            return FormatMarker.read(folder);
        }
        boolean halfCreated = names.contains(FormatMarker.STAGED_FILE);
        if (!halfCreated && names.containsAll(List.of(FolderLock.FILE, SYSTEM, GRAPHS))) {
            throw DiskErrors.corrupt(folder.resolve(FormatMarker.FILE), "is missing");
        }
        if (names.contains(DatabaseFolder.BACKUP_MANIFEST)) {
            throw new CodedException(
                    engineIfNew == null ? ErrorCode.DATABASE_NOT_FOUND : ErrorCode.INVALID_ARGUMENT,
                    folder + " is a backup, and not a database. Restore it first: pergola restore BACKUP DB.");
        }
        if (engineIfNew == null) {
            throw new CodedException(
                    ErrorCode.DATABASE_NOT_FOUND,
                    "There is no database at " + folder + ". Check the path, or import or insert to create one.");
        }
        if (isFile || !isVacant(names)) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    folder + (isFile ? " is a file" : " holds other files") + ", and is not a Pergola database."
                            + " Name a new or an empty folder.");
        }
        return engineIfNew.get();
    }

    /** Whether a folder with these entries holds nothing but what a broken-off creation may have left. */
    static boolean isVacant(List<String> names) {
        Set<String> ours =
                names.contains(FormatMarker.STAGED_FILE) ? Set.of(FormatMarker.STAGED_FILE, SYSTEM, GRAPHS) : Set.of();
        return names.stream().allMatch(name -> IN_AN_EMPTY_FOLDER.contains(name) || ours.contains(name));
    }

    static Path generation(Path folder, long number) {
        return folder.resolve(GRAPHS).resolve(Long.toString(number));
    }

    /** Creates the database unless the locked folder is one. A crash on the way leaves a folder that counts as empty. */
    static void createIfAbsent(Path folder, Engine engine) throws IOException {
        if (Files.exists(folder.resolve(FormatMarker.FILE))) {
            return;
        }
        begin(folder, engine);
        engine.create(folder.resolve(SYSTEM));
        FormatMarker.publish(folder);
    }

    /** Starts a database afresh in a locked folder that is none. */
    static void begin(Path folder, Engine engine) throws IOException {
        FormatMarker.stage(folder, engine);
        deleteKeyspaces(folder);
        DurableFiles.createFolder(folder.resolve(GRAPHS));
    }

    static void deleteKeyspaces(Path folder) throws IOException {
        DurableFiles.deleteTree(folder.resolve(SYSTEM));
        DurableFiles.deleteTree(folder.resolve(GRAPHS));
    }
}
