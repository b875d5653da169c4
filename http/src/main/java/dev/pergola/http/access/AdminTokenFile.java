package dev.pergola.http.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;

/** The admin token of a server that was given none. It lasts from one run to the next. */
public final class AdminTokenFile {
    private AdminTokenFile() {}

    public static Path in(Path folder) {
        return folder.resolve("admin-token");
    }

    /** The caller must hold the database's lock. */
    public static Token readOrGenerate(Path folder) {
        Path file = in(folder);
        try {
            if (Files.notExists(file)) {
                PrivateFiles.writeLocked(file, (Token.generate().secret() + "\n").getBytes(ISO_8859_1))
                        .close();
            }
            requireOwnerOnly(file);
            return Token.of(Files.readString(file, ISO_8859_1).strip(), file.toString());
        } catch (IOException e) {
            throw DiskErrors.failed("keep the admin token in", file, e);
        }
    }

    private static void requireOwnerOnly(Path file) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        if (view != null
                && !PosixFilePermissions.toString(view.readAttributes().permissions())
                        .endsWith("------")) {
            throw new CodedException(
                    ErrorCode.FORBIDDEN,
                    file + " is open to other users. Delete it to get a new token, or run chmod 600 on it.");
        }
    }
}
