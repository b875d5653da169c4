package dev.pergola.query.load.table;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.error.CodedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files that an import keeps its input in while it runs. Only their owner can read them. */
public final class TemporaryFiles implements AutoCloseable {
    private final Path folder;
    private final List<Path> files = new ArrayList<>();

    public TemporaryFiles(Path folder) {
        this.folder = folder;
    }

    public synchronized Path create() {
        try {
            Path file = Files.createTempFile(Files.createDirectories(folder), "input-", "");
            files.add(file);
            return file;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** A new file with the rest of the stream. Only a failure to read is an {@link IOException}. */
    public Path copyOf(InputStream content) throws IOException {
        Path file = create();
        byte[] buffer = new byte[1 << 16];
        boolean reading = false;
        try (OutputStream out = Files.newOutputStream(file)) {
            for (int count = 0; count >= 0; ) {
                out.write(buffer, 0, count);
                reading = true;
                count = content.read(buffer);
                reading = false;
            }
        } catch (IOException e) {
            if (reading) {
                throw e;
            }
            throw failure(e);
        }
        return file;
    }

    public CodedException failure(IOException cause) {
        return DiskErrors.failed("use a temporary file in", folder, cause);
    }

    @Override
    public synchronized void close() {
        try {
            for (Path file : files) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
