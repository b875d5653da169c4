package dev.pergola;

import dev.pergola.actors.Failures;
import dev.pergola.operations.Progress;
import dev.pergola.query.export.ExportFiles;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.query.export.ExportOutput;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** For implementations of {@link Export}, embedded or remote: takes their files to a path or a stream, once. */
public abstract class ExportWriting implements Export {
    private final ExportFormat format;
    private final long vertices;
    private final long edges;
    private boolean used;

    protected ExportWriting(ExportFormat format, long vertices, long edges) {
        this.format = format;
        this.vertices = vertices;
        this.edges = edges;
    }

    /** Gives every file in turn. */
    protected abstract void produce(ExportFormat format, ExportFiles files, Progress progress) throws IOException;

    /** Comes once. */
    protected abstract void release();

    @Override
    public final long vertices() {
        return vertices;
    }

    @Override
    public final long edges() {
        return edges;
    }

    @Override
    public final void writeTo(Path to, Progress progress) {
        once(() -> ExportOutput.toPath(format, files -> produce(format, files, progress), to));
    }

    @Override
    public final void writeTo(OutputStream to, Progress progress) {
        once(() -> ExportOutput.toStream(format, files -> produce(format, files, progress), to));
    }

    @Override
    public final void close() {
        if (!used) {
            used = true;
            release();
        }
    }

    private void once(Runnable writing) {
        if (used) {
            throw new PergolaException(
                    ErrorCode.INVALID_ARGUMENT, "This export has been written or closed. Start another.");
        }
        try (this) {
            writing.run();
        } catch (CodedException e) {
            throw new PergolaException(Thread.currentThread().isInterrupted() ? Failures.interrupted() : e);
        }
    }
}
