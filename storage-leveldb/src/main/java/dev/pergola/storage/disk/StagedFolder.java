package dev.pergola.storage.disk;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;

/**
 * A folder that is filled under a hidden name beside its target, and then appears there whole. The next attempt at the
 * same target deletes what a killed one left.
 */
public final class StagedFolder implements AutoCloseable {
    private static final String CONTENT_PREFIX = "content-";

    private final Path target;
    private final FolderLock workplace;
    private final Path content;

    private StagedFolder(Path target, FolderLock workplace) {
        this.target = target;
        this.workplace = workplace;
        this.content = workplace
                .folder()
                .resolve(CONTENT_PREFIX + ProcessHandle.current().pid());
    }

    /** Fails with {@code already_exists} unless the target, a real path, is missing or an empty folder. */
    public static StagedFolder beside(Path target) throws IOException {
        requireFree(target);
        return forFile(target);
    }

    /** A place to write the file that {@link #publishFile} then moves to the target, a real path. */
    public static StagedFolder forFile(Path target) throws IOException {
        Path hidden = target.resolveSibling("." + target.getFileName() + ".pergola-partial");
        DurableFiles.createFolder(hidden);
        StagedFolder staged = new StagedFolder(target, lock(hidden, target));
        try {
            staged.deleteContent();
            Files.createDirectory(staged.content);
            if (Files.isDirectory(target)) {
                staged.standInForEmptyTarget();
            }
            return staged;
        } catch (IOException | RuntimeException e) {
            try (staged) {
                throw e;
            }
        }
    }

    /** The folder to fill. The caller syncs each file that it writes there. */
    public Path path() {
        return content;
    }

    /** The rename itself fails if a file or a folder with entries has come in the way. */
    public void publish() throws IOException {
        DurableFiles.syncFolder(content);
        requireFree(target);
        DurableFiles.rename(content, target);
    }

    /** Puts a synced file of this folder in place of the target, with the permissions of any file that is there. */
    public void publishFile(Path file) throws IOException {
        if (Files.exists(target)) {
            takePermissions(file);
        }
        DurableFiles.rename(file, target);
    }

    /** Deletes what was not published. */
    @Override
    public void close() throws IOException {
        try (workplace) {
            deleteContent();
        }
        Files.deleteIfExists(workplace.folder().resolve(FolderLock.FILE));
        if (DurableFiles.names(workplace.folder()).isEmpty()) {
            Files.deleteIfExists(workplace.folder());
        }
    }

    private void standInForEmptyTarget() throws IOException {
        if (!Files.getFileStore(target).equals(Files.getFileStore(content))) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT, target + " is a mount point. Name a new folder inside it.");
        }
        takePermissions(content);
    }

    private void takePermissions(Path standIn) throws IOException {
        PosixFileAttributeView permissions = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (permissions != null) {
            Files.setPosixFilePermissions(standIn, permissions.readAttributes().permissions());
        }
    }

    private void deleteContent() throws IOException {
        for (String name : DurableFiles.names(workplace.folder())) {
            if (name.startsWith(CONTENT_PREFIX)) {
                DurableFiles.deleteTree(workplace.folder().resolve(name));
            }
        }
    }

    private static FolderLock lock(Path hidden, Path target) throws IOException {
        try {
            return FolderLock.acquire(hidden);
        } catch (CodedException locked) {
            throw new CodedException(
                    ErrorCode.ALREADY_EXISTS,
                    "Another backup, restore or export is writing " + target + ". Wait for it, or name another path.",
                    locked);
        }
    }

    private static void requireFree(Path target) throws IOException {
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)
                && !(Files.isDirectory(target, LinkOption.NOFOLLOW_LINKS)
                        && DurableFiles.names(target).isEmpty())) {
            throw DiskErrors.occupied(target);
        }
    }
}
