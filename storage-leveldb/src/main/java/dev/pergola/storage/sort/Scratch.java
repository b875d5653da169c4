package dev.pergola.storage.sort;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The temporary files of one task. The system removes each when it is closed, or when the process dies. Thread-safe. */
public final class Scratch implements AutoCloseable {

    private final Path folder;
    private final List<FileChannel> files = new ArrayList<>();

    public Scratch(Path folder) {
        this.folder = folder;
    }

    public synchronized FileChannel newFile() {
        try {
            FileChannel file = FileChannel.open(
                    Files.createDirectories(folder).resolve("load-" + UUID.randomUUID()),
                    StandardOpenOption.CREATE_NEW,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            files.add(file);
            return file;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void discard(FileChannel file) {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public CodedException failure(IOException cause) {
        return cause instanceof ClosedByInterruptException
                ? new CodedException(ErrorCode.CANCELLED, "The work was interrupted. Nothing was changed.")
                : DiskErrors.failed("use a temporary file in", folder, cause);
    }

    @Override
    public synchronized void close() {
        files.forEach(this::discard);
    }
}
