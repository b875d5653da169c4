package dev.pergola.storage.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.StagedFolder;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * A backup as a stream: a ZIP archive of its files, with the manifest last. One that failed on the way has the entry
 * {@code failure} instead, which holds the error's code and, on the next line, its message.
 */
public final class BackupArchive {
    private static final String FAILURE = "failure";
    private static final int BUFFER_BYTES = 1 << 18;

    private BackupArchive() {}

    /** Closes the image that it captures, and leaves the stream open. */
    public static BackupSummary write(Supplier<DatabaseImage> capture, OutputStream target, BooleanSupplier cancelled) {
        try (ZipOutputStream zip = zipInto(target)) {
            BackupFiles files = entriesOf(zip);
            try (DatabaseImage image = capture.get()) {
                return Backup.copy(image, files, BackupProgress.NONE, cancelled).summary();
            } catch (CodedException e) {
                files.create(FAILURE).write((e.code().text() + "\n" + e.getMessage()).getBytes(UTF_8));
                throw e;
            }
        } catch (IOException e) {
            throw new CodedException(
                    ErrorCode.IO_ERROR, "Cannot send the backup (" + e.getMessage() + "). Take it again.", e);
        }
    }

    /**
     * Makes a backup folder of what the source gives, as {@link Backup#write} would, and verifies it before it appears.
     *
     * @param received hears the number of bytes so far
     */
    public static BackupSummary receive(
            InputStream source,
            Path target,
            LongConsumer received,
            BackupProgress progress,
            BooleanSupplier cancelled) {
        try (StagedFolder staged = StagedFolder.beside(Backup.outsideOthers(target))) {
            unpack(source, new FolderFiles(staged.path(), 0), received, cancelled);
            BackupSummary summary = Backup.verify(staged.path(), progress, cancelled);
            staged.publish();
            return summary;
        } catch (IOException e) {
            throw e instanceof ClosedByInterruptException
                    ? Pace.cancelled()
                    : DiskErrors.failed("receive the backup", target, e);
        }
    }

    /** Passes an archive on, and throws its failure if it has one. Leaves the target open. */
    public static void relay(InputStream source, OutputStream target) throws IOException {
        try (ZipOutputStream zip = zipInto(target)) {
            unpack(source, entriesOf(zip), bytes -> {}, () -> false);
        }
    }

    private static ZipOutputStream zipInto(OutputStream target) {
        ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(part(target, target::flush), BUFFER_BYTES));
        zip.setLevel(Deflater.NO_COMPRESSION);
        return zip;
    }

    private static BackupFiles entriesOf(ZipOutputStream zip) {
        return name -> {
            zip.putNextEntry(new ZipEntry(name));
            return part(zip, zip::closeEntry);
        };
    }

    private static void unpack(InputStream source, BackupFiles files, LongConsumer received, BooleanSupplier cancelled)
            throws IOException {
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(source, BUFFER_BYTES))) {
            copyEntries(zip, files, received, cancelled);
        }
    }

    private static void copyEntries(
            ZipInputStream zip, BackupFiles files, LongConsumer received, BooleanSupplier cancelled)
            throws IOException {
        byte[] buffer = new byte[BUFFER_BYTES];
        long total = 0;
        for (int place = 0; ; place++) {
            ZipEntry entry = zip.getNextEntry();
            String name = entry == null ? "" : entry.getName();
            if (name.equals(FAILURE)) {
                throw failure(new String(zip.readNBytes(BUFFER_BYTES), UTF_8));
            } else if (!name.equals(BackupManifest.FILE) && !name.equals(BackupManifest.fileName(place))) {
                throw new IOException("the stream is not a whole backup");
            }
            try (OutputStream file = files.create(name)) {
                for (int length; (length = zip.readNBytes(buffer, 0, buffer.length)) > 0; ) {
                    if (cancelled.getAsBoolean()) {
                        throw Pace.cancelled();
                    }
                    file.write(buffer, 0, length);
                    total += length;
                    received.accept(total);
                }
            }
            if (name.equals(BackupManifest.FILE)) {
                return;
            }
        }
    }

    private static CodedException failure(String text) {
        ErrorCode code = Stream.of(ErrorCode.values())
                .filter(known -> text.startsWith(known.text() + "\n"))
                .findAny()
                .orElse(ErrorCode.INTERNAL_ERROR);
        return new CodedException(code, text.substring(text.indexOf('\n') + 1));
    }

    /** A stream into another, which closing does not close. */
    private static OutputStream part(OutputStream whole, Closeable ending) {
        return new FilterOutputStream(whole) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                whole.write(bytes, offset, length);
            }

            @Override
            public void close() throws IOException {
                ending.close();
            }
        };
    }
}
