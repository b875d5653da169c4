package dev.pergola.storage.disk;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** File operations that are on disk when they return. An interrupt does not break them off. */
public final class DurableFiles {
    private static final boolean FOLDERS_CAN_BE_SYNCED = File.separatorChar == '/';

    private DurableFiles() {}

    /** After a crash the file has its old content or the new. The caller is the file's only writer. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path staged = file.resolveSibling(file.getFileName() + ".new");
        write(staged, content);
        rename(staged, file);
    }

    /** Syncs the content, but not the file's entry in its folder. */
    public static void write(Path file, byte[] content) throws IOException {
        try (FileOutputStream out = new FileOutputStream(file.toFile())) {
            out.write(content);
            out.getFD().sync();
        }
    }

    /** Renames on one disk, over any file or empty folder of that name. */
    public static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        syncFolder(parent(to));
    }

    public static void truncate(Path file, long length) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            open.setLength(length);
            open.getFD().sync();
        }
    }

    /** Creates the folder and any missing parents. */
    public static void createFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            createFolder(parent(folder));
            Files.createDirectories(folder);
            syncFolder(parent(folder));
        }
    }

    public static void syncFolder(Path folder) throws IOException {
        boolean interrupted = false;
        try {
            while (FOLDERS_CAN_BE_SYNCED) {
                try (FileChannel channel = FileChannel.open(folder)) {
                    channel.force(true);
                    return;
                } catch (ClosedByInterruptException e) {
                    interrupted |= Thread.interrupted();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The names of the folder's entries, in no order. */
    public static List<String> names(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString()).toList();
        }
    }

    /** The size of all the files at or under the path. One that vanishes meanwhile counts for nothing. */
    public static long treeBytes(Path path) {
        File[] entries = path.toFile().listFiles();
        return entries == null
                ? path.toFile().length()
                : Stream.of(entries)
                        .mapToLong(entry -> treeBytes(entry.toPath()))
                        .sum();
    }

    /** Deletes whatever is at the path, without following links. Not synced: a crash may bring some of it back. */
    public static void deleteTree(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (String name : names(path)) {
                deleteTree(path.resolve(name));
            }
        }
        Files.deleteIfExists(path);
    }

    private static Path parent(Path path) {
        return Objects.requireNonNull(path.toAbsolutePath().getParent());
    }
}
