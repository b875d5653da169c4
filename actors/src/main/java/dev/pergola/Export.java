package dev.pergola;

import dev.pergola.operations.Progress;
import java.io.OutputStream;
import java.nio.file.Path;

/** One snapshot of a graph in one format, held until it is closed. Serves one thread, and is written once. */
public interface Export extends AutoCloseable {
    long vertices();

    long edges();

    /**
     * The export appears whole and synced, or not at all.
     *
     * @param to for CSV a missing or empty folder; otherwise a file, which is replaced, and gzipped if its name ends in
     *     {@code .gz}
     */
    void writeTo(Path to, Progress progress);

    /** CSV goes as a ZIP archive of its files. Leaves the stream open. */
    void writeTo(OutputStream to, Progress progress);

    @Override
    void close();
}
