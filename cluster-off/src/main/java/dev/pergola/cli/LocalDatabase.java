package dev.pergola.cli;

import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.Settings;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** Opens a folder for the length of one command. */
final class LocalDatabase {
    private LocalDatabase() {}

    /**
     * A missing database is created only if the work {@code writes}, and is removed again if the work fails before it
     * has made a graph.
     */
    static <T> T use(Path folder, BooleanSupplier writes, Function<Pergola, T> work) {
        return use(folder, writes, true, work);
    }

    /** @param keepsNew whether a database that had to be created stays after work that succeeded without making a graph */
    static <T> T use(Path folder, BooleanSupplier writes, boolean keepsNew, Function<Pergola, T> work) {
        Pergola existing;
        try {
            existing = Pergola.open(folder, Settings.DEFAULT.withCreateIfMissing(false));
        } catch (PergolaException e) {
            if (e.errorCode() != ErrorCode.DATABASE_NOT_FOUND || !writes.getAsBoolean()) {
                throw e;
            }
            return useNew(folder, keepsNew, work);
        }
        try (existing) {
            return work.apply(existing);
        }
    }

    private static <T> T useNew(Path folder, boolean keeps, Function<Pergola, T> work) {
        List<Path> missing = missingFolders(folder);
        List<Path> before = entries(folder);
        Pergola database = Pergola.open(folder);
        boolean unused = false;
        try {
            T result = work.apply(database);
            unused = !keeps && database.graphs().isEmpty();
            return result;
        } catch (RuntimeException | Error e) {
            Thread.interrupted(); // The work has stopped. Cleaning up must not.
            unused = database.graphs().isEmpty();
            throw e;
        } finally {
            database.close();
            if (unused) {
                remove(folder, before, missing);
            }
        }
    }

    /** The folder and those above it that do not exist yet, deepest first. */
    private static List<Path> missingFolders(Path folder) {
        List<Path> missing = new ArrayList<>();
        for (Path path = folder.toAbsolutePath().normalize();
                path != null && Files.notExists(path, LinkOption.NOFOLLOW_LINKS);
                path = path.getParent()) {
            missing.add(path);
        }
        return missing;
    }

    private static List<Path> entries(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        } catch (IOException e) {
            throw DiskErrors.failed("read", folder, e);
        }
    }

    private static void remove(Path folder, List<Path> keep, List<Path> created) {
        try {
            for (Path entry : entries(folder)) {
                if (!keep.contains(entry)) {
                    DurableFiles.deleteTree(entry);
                }
            }
            for (Path empty : created) {
                Files.deleteIfExists(empty);
            }
        } catch (DirectoryNotEmptyException expected) {
            // Someone else has put something there meanwhile.
        } catch (IOException e) {
            throw DiskErrors.failed("remove", folder, e);
        }
    }
}
