package dev.pergola.storage.keyspace.lsm;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.zip.CRC32;

/**
 * A native library inside a jar, unpacked to one fixed place. Left alone, each binding unpacks a new copy at each
 * start, and a kill leaves it behind.
 *
 * @param release the engine and its version, for the folder's name
 * @param resource the library's path on the class path
 * @param fileName the name that the binding loads
 */
public record BundledLibrary(String release, String resource, String fileName) {
    /** The system property that names the folder to unpack under, in place of the temporary folder. */
    static final String PARENT_PROPERTY = "pergola.native.dir";

    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");

    /** The folder that now holds the library. Throws {@link UnsatisfiedLinkError} if the class path has none. */
    public String unpackedFolder() {
        Path parent = Path.of(System.getProperty(PARENT_PROPERTY, System.getProperty("java.io.tmpdir")));
        return String.valueOf(unpack(parent).getParent());
    }

    /** The library's file in this user's folder under the parent. It is written only if it is missing or differs. */
    Path unpack(Path parent) {
        URL bundled = BundledLibrary.class.getResource("/" + resource);
        if (bundled == null) {
            throw new UnsatisfiedLinkError(resource + " is not on the class path");
        }
        String user = System.getProperty("user.name").replaceAll("\\W", "_");
        Path folder = parent.toAbsolutePath().resolve("pergola-" + release + "-" + user);
        Path library = folder.resolve(fileName);
        Path staged = folder.resolve("staged-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
        try {
            try {
                createPrivately(folder, staged);
                if (!Files.exists(library) || checksum(new FileInputStream(library.toFile())) != checksum(bundled)) {
                    try (InputStream in = bundled.openStream()) {
                        DurableFiles.write(staged, in.readAllBytes());
                    }
                    DurableFiles.rename(staged, library);
                }
            } finally {
                Files.deleteIfExists(staged);
            }
            return library;
        } catch (IOException e) {
            throw DiskErrors.failed(
                    "unpack " + release + " (-D" + PARENT_PROPERTY + " names another place) into", folder, e);
        }
    }

    /** A jar lists the checksum, which saves inflating many megabytes at each start. */
    private static long checksum(URL bundled) throws IOException {
        return bundled.openConnection() instanceof JarURLConnection jar
                ? jar.getJarEntry().getCrc()
                : checksum(bundled.openStream());
    }

    private static long checksum(InputStream content) throws IOException {
        CRC32 crc = new CRC32();
        byte[] buffer = new byte[64 << 10];
        try (content) {
            for (int filled; (filled = content.read(buffer)) > 0; ) {
                crc.update(buffer, 0, filled);
            }
        }
        return crc.getValue();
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
