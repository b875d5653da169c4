package dev.pergola.storage.keyspace.lsm;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.error.CodedException;
import java.io.IOException;
import java.nio.file.Path;

/** The coded errors for an engine's failures. */
final class EngineErrors {
    private EngineErrors() {}

    static boolean isDamage(IOException failure) {
        return String.valueOf(failure.getMessage()).startsWith("Corruption");
    }

    static CodedException failed(String action, Path folder, IOException cause) {
        return isDamage(cause)
                ? DiskErrors.corrupt(folder, "is damaged (" + cause.getMessage() + ")")
                : DiskErrors.failed(action, folder, cause);
    }
}
