package dev.pergola.storage.backup;

import java.io.IOException;
import java.io.OutputStream;

/** Where the files of a backup go, one after the other. */
interface BackupFiles {
    /** The caller closes the stream before it creates the next. */
    OutputStream create(String name) throws IOException;
}
