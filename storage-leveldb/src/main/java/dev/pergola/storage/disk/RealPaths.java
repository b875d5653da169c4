package dev.pergola.storage.disk;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Where a path leads. A path is bytes, and one that does not survive being turned into text names another folder. */
public final class RealPaths {
    private static final String USE_UTF_8 = "Run with a UTF-8 locale (LC_ALL=C.UTF-8), or use a path in ASCII.";

    private RealPaths() {}

    /** The path with every link followed, whether or not its last parts exist yet. */
    public static Path of(Path path) {
        // Where the locale cannot spell the working folder, Java resolves against a garbled name.
        if (!path.isAbsolute() && !Files.isDirectory(Path.of("").toAbsolutePath())) {
            throw refused(path, "the working folder is gone, or this locale cannot spell its name. " + USE_UTF_8);
        }
        try {
            Path real = resolveLinks(path.toAbsolutePath());
            if (!survivesAsText(real)) {
                throw refused(real, "this locale cannot spell its name. " + USE_UTF_8);
            }
            return real;
        } catch (IOException e) {
            throw DiskErrors.failed("find", path, e);
        }
    }

    /** Fails unless native code would reach this folder. JNI spells a path in modified UTF-8, whatever the locale. */
    public static void requireNativeSpelling(Path folder) {
        Path real = of(folder);
        int greatest = real.toString().codePoints().max().orElse(0);
        if (Character.isSupplementaryCodePoint(greatest)) {
            throw refused(real, "its path holds an emoji or another character beyond U+FFFF. Choose another folder.");
        }
        if (greatest > 0x7f && File.separatorChar == '/' && !"UTF-8".equals(System.getProperty("sun.jnu.encoding"))) {
            throw refused(real, "its path is not ASCII, and the locale is not UTF-8. " + USE_UTF_8);
        }
    }

    private static Path resolveLinks(Path absolute) throws IOException {
        Path parent = absolute.getParent();
        return parent == null || Files.exists(absolute)
                ? absolute.toRealPath()
                : resolveLinks(parent).resolve(absolute.getFileName()).normalize();
    }

    private static boolean survivesAsText(Path path) {
        try {
            return Path.of(path.toString()).equals(path);
        } catch (InvalidPathException e) {
            return false;
        }
    }

    private static CodedException refused(Path path, String reason) {
        return new CodedException(ErrorCode.INVALID_ARGUMENT, "Cannot use " + path + ": " + reason);
    }
}
