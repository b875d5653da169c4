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

/** Tells a database from an empty folder and from someone else's, and lays out a new one. */
final class FolderLayout {
    static final String SYSTEM = "system";
    static final String GRAPHS = "graphs";
    static final String SCRATCH = "scratch";

    /** What a fresh volume or a file browser leaves in a folder that its owner calls empty. */
    private static final Set<String> IN_AN_EMPTY_FOLDER = Set.of(FolderLock.FILE, "lost+found", ".DS_Store");

    private FolderLayout() {}

    /** The engine of the database that is, or may be created, at the path. Changes nothing. */
    static Engine examine(Path folder, boolean mayCreate) throws IOException {
        boolean isFile = Files.exists(folder) && !Files.isDirectory(folder);
        List<String> names = Files.isDirectory(folder) ? DurableFiles.names(folder) : List.of();
        if (names.contains(FormatMarker.FILE)) {
            return FormatMarker.read(folder);
        }
        boolean halfCreated = names.contains(FormatMarker.STAGED_FILE);
        if (!halfCreated && names.containsAll(List.of(FolderLock.FILE, SYSTEM, GRAPHS))) {
            throw DiskErrors.corrupt(folder.resolve(FormatMarker.FILE), "is missing");
        }
        if (!mayCreate) {
            throw new CodedException(
                    ErrorCode.DATABASE_NOT_FOUND,
                    "There is no database at " + folder + ". Check the path, or import or insert to create one.");
        }
        if (isFile || !(halfCreated || IN_AN_EMPTY_FOLDER.containsAll(names))) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    folder + (isFile ? " is a file" : " holds other files") + ", and is not a Pergola database."
                            + " Name a new or an empty folder.");
        }
        return FormatMarker.engineForNewDatabases();
    }

    /** Creates the database unless the locked folder is one. A crash on the way leaves a folder that counts as empty. */
    static void createIfAbsent(Path folder, Engine engine) throws IOException {
        if (Files.exists(folder.resolve(FormatMarker.FILE))) {
            return;
        }
        FormatMarker.stage(folder, engine);
        DurableFiles.deleteTree(folder.resolve(SYSTEM));
        engine.create(folder.resolve(SYSTEM));
        DurableFiles.createFolder(folder.resolve(GRAPHS));
        FormatMarker.publish(folder);
    }
}
