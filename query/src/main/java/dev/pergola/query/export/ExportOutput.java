package dev.pergola.query.export;

import dev.pergola.storage.backup.Backup;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.StagedFolder;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** Puts an export's files in a stream or on disk. */
public final class ExportOutput {
    private static final int BUFFER_BYTES = 1 << 16;

    /** Writes a whole export. */
    public interface Content {
        void writeTo(ExportFiles files) throws IOException;
    }

    private ExportOutput() {}

    /** Leaves the stream open. After a failure it holds no complete document or archive. */
    public static void toStream(ExportFormat format, Content content, OutputStream target) {
        try {
            write(format, content, target);
        } catch (IOException e) {
            throw new CodedException(
                    ErrorCode.IO_ERROR, "Cannot write the export (" + e.getMessage() + "). It is not whole.", e);
        }
    }

    private static void write(ExportFormat format, Content content, OutputStream target) throws IOException {
        OutputStream buffered = new BufferedOutputStream(CloseShieldOutputStream.wrap(target), BUFFER_BYTES);
        if (format.isFolder()) {
            ZipOutputStream zip = new ZipOutputStream(buffered);
            zip.setLevel(Deflater.BEST_SPEED);
            content.writeTo(name -> {
                zip.putNextEntry(new ZipEntry(name));
                return zip;
            });
            zip.close();
        } else {
            content.writeTo(name -> buffered);
            buffered.close();
        }
        target.flush();
    }

    /**
     * The export appears whole and synced, or not at all. A file replaces any other of its name, and is compressed if
     * that ends in {@code .gz}. A folder must be missing or empty.
     */
    public static void toPath(ExportFormat format, Content content, Path target) {
        try {
            if (!format.isFolder() && Files.isDirectory(target)) {
                throw new CodedException(ErrorCode.INVALID_ARGUMENT, target + " is a folder. Name a file in it.");
            } else if (Files.exists(target) && !Files.isRegularFile(target) && !Files.isDirectory(target)) {
                // A pipe or a device, which a rename would replace.
                try (OutputStream pipe = new FileOutputStream(target.toFile())) {
                    write(format, content, pipe);
                }
            } else if (format.isFolder()) {
                toFolder(content, Backup.outsideOthers(target));
            } else {
                toFile(format, content, Backup.outsideOthers(target));
            }
        } catch (IOException e) {
            throw DiskErrors.failed("write the export", target, e);
        }
    }

    private static void toFile(ExportFormat format, Content content, Path target) throws IOException {
        try (StagedFolder staged = StagedFolder.forFile(target)) {
            Path partial = staged.path().resolve("export");
            try (FileOutputStream file = new FileOutputStream(partial.toFile())) {
                OutputStream kept = CloseShieldOutputStream.wrap(file);
                try (OutputStream out =
                        target.toString().endsWith(".gz") ? new GZIPOutputStream(kept, BUFFER_BYTES) : kept) {
                    write(format, content, out);
                }
                file.getFD().sync();
            }
            staged.publishFile(partial);
        }
    }

    private static void toFolder(Content content, Path target) throws IOException {
        try (StagedFolder staged = StagedFolder.beside(target)) {
            try (Folder files = new Folder(staged.path())) {
                content.writeTo(files);
            }
            staged.publish();
        }
    }

    /** Syncs each file at its end. */
    private static final class Folder implements ExportFiles, Closeable {
        private final Path folder;
        private @Nullable FileOutputStream current;

        Folder(Path folder) {
            this.folder = folder;
        }

        @Override
        public OutputStream next(String name) throws IOException {
            close();
            if (!CsvExport.isFileName(name)) {
                throw new IOException("an export has no file named " + name);
            }
            current = new FileOutputStream(folder.resolve(name).toFile());
            return current;
        }

        @Override
        public void close() throws IOException {
            try (FileOutputStream ended = current) {
                current = null;
                if (ended != null) {
                    ended.getFD().sync();
                }
            }
        }
    }
}
