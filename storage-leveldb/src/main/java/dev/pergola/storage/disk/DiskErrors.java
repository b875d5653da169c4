package dev.pergola.storage.disk;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;

/** The coded errors for files that cannot be read, written or trusted. */
public final class DiskErrors {
    private DiskErrors() {}

    /**
     * {@code disk_full} or {@code io_error}.
     *
     * @param action a verb that takes the path as its object, such as "write"
     */
    public static CodedException failed(String action, Path path, IOException cause) {
        String reason = String.valueOf(cause.getMessage());
        if (reason.contains("No space left") || reason.contains("quota exceeded") || reason.contains("enough space")) {
            return new CodedException(
                    ErrorCode.DISK_FULL,
                    "Cannot " + action + " " + path + ": the disk is full. Free some space and try again.",
                    cause);
        }
        return new CodedException(
                ErrorCode.IO_ERROR,
                "Cannot " + action + " " + path + " (" + cause.getClass().getSimpleName() + ": " + reason
                        + "). Check the permissions and the disk.",
                cause);
    }

    /** {@code already_exists}, for a path that had to be missing or an empty folder. */
    public static CodedException occupied(Path path) {
        return new CodedException(
                ErrorCode.ALREADY_EXISTS,
                path + " already holds something, and nothing is overwritten. Name a new or an empty folder.");
    }

    /** {@code corrupt_store}, for a fault worded to follow the file's name, such as "is missing". */
    public static CodedException corrupt(Path file, String fault) {
        return new CodedException(
                ErrorCode.CORRUPT_STORE, file + " " + fault + ". Restore the database from a copy or a backup.");
    }
}
