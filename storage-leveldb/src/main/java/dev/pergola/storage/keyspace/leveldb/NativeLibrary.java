package dev.pergola.storage.keyspace.leveldb;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Set;
import org.fusesource.leveldbjni.internal.NativeDB;

/** Loads LevelDB from one fixed place. Left alone, the binding unpacks a new copy at each start, and a kill leaves it. */
final class NativeLibrary {
    /** The system property that names the folder to unpack under, in place of the temporary folder. */
    static final String PARENT_PROPERTY = "pergola.native.dir";

    private static final String BINDING_PROPERTY = "library.leveldbjni.path";
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");

    private static boolean loaded;

    private NativeLibrary() {}

    static synchronized void load() {
        if (loaded) {
            return;
        }
        Path library = unpack(Path.of(System.getProperty(PARENT_PROPERTY, System.getProperty("java.io.tmpdir"))));
        String before = System.setProperty(BINDING_PROPERTY, String.valueOf(library.getParent()));
        try {
            NativeDB.LIBRARY.load();
            loaded = true;
        } catch (UnsatisfiedLinkError e) {
            throw new CodedException(
                    ErrorCode.IO_ERROR,
                    "Cannot load " + library + " on " + System.getProperty("os.arch") + ". LevelDB needs an x86"
                            + " processor, and a folder that may hold programs: name one with -D" + PARENT_PROPERTY
                            + ".",
                    e);
        } finally {
            if (before == null) {
                System.clearProperty(BINDING_PROPERTY);
            } else {
                System.setProperty(BINDING_PROPERTY, before);
            }
        }
    }

    /** The library's file in this user's folder under the parent. It is written only if it is missing or differs. */
    static Path unpack(Path parent) {
        String user = System.getProperty("user.name").replaceAll("\\W", "_");
        Path folder = parent.toAbsolutePath().resolve("pergola-leveldb-1.8-" + user);
        Path library = folder.resolve(NativeDB.LIBRARY.getLibraryFileName());
        Path staged = folder.resolve("staged-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
        try {
            byte[] content = bundled();
            try {
                createPrivately(folder, staged);
                if (!Files.exists(library) || !Arrays.equals(Files.readAllBytes(library), content)) {
                    DurableFiles.write(staged, content);
                    DurableFiles.rename(staged, library);
                }
            } finally {
                Files.deleteIfExists(staged);
            }
            return library;
        } catch (IOException e) {
            throw DiskErrors.failed("unpack LevelDB (-D" + PARENT_PROPERTY + " names another place) into", folder, e);
        }
    }

    private static byte[] bundled() throws IOException {
        String resource = NativeDB.LIBRARY.getPlatformSpecifcResourcePath();
        if (resource.contains("/osx")) {
            resource = NativeDB.LIBRARY.getOperatingSystemSpecifcResourcePath();
        }
        try (InputStream in = NativeDB.class.getResourceAsStream("/" + resource)) {
            if (in == null) {
                throw new CodedException(
                        ErrorCode.IO_ERROR,
                        "LevelDB has no build for " + System.getProperty("os.name") + ". Use Linux, macOS or Windows.");
            }
            return in.readAllBytes();
        }
    }

    /** Creates the folder if need be, and in it a file whose owner shows who this process is. */
    private static void createPrivately(Path folder, Path file) throws IOException {
        if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createDirectories(folder);
            return;
        }
        try {
            Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
        } catch (FileAlreadyExistsException e) {
            throw notPrivate(folder);
        }
        PosixFileAttributes found = Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (!found.isDirectory()
                || !found.permissions().equals(OWNER_ONLY)
                || !found.owner().equals(Files.getOwner(Files.createFile(file)))) {
            throw notPrivate(folder);
        }
    }

    private static CodedException notPrivate(Path folder) {
        return new CodedException(
                ErrorCode.IO_ERROR,
                folder + " is not a folder that only this user can write, so no program is loaded from it. Remove it,"
                        + " or name another place with -D" + PARENT_PROPERTY + ".");
    }
}
