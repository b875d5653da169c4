package dev.pergola.storage.backup;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.nio.file.Path;

/** The error for a backup that cannot be trusted. */
final class BackupErrors {
    private BackupErrors() {}

    /** @param fault worded to follow the file's name, such as "is missing" */
    static CodedException damaged(Path file, String fault) {
        return new CodedException(
                ErrorCode.CORRUPT_STORE, file + " " + fault + ". Use another copy of this backup, or another backup.");
    }
}
