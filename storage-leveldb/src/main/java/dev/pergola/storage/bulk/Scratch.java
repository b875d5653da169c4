package dev.pergola.storage.bulk;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.error.CodedException;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The temporary files of one load. The system removes each when it is closed, or when the process dies. Thread-safe. */
final class Scratch implements AutoCloseable {

    private final Path folder;
    private final List<FileChannel> files = new ArrayList<>();

    Scratch(Path folder) {
        this.folder = folder;
    }

    synchronized FileChannel newFile() {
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

    void discard(FileChannel file) {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    CodedException failure(IOException cause) {
        return cause instanceof ClosedByInterruptException
                ? Workers.cancelled()
                : DiskErrors.failed("use a temporary file in", folder, cause);
    }

    @Override
    public synchronized void close() {
        files.forEach(this::discard);
    }
}
