package dev.pergola.query.export;

import java.io.IOException;
import java.io.OutputStream;

/** Takes an export's files, one after the other. */
public interface ExportFiles {
    /** Starts a file, which ends the one before. The caller flushes the stream, and does not close it. */
    OutputStream next(String name) throws IOException;
}
