package dev.pergola.http.client;

import dev.pergola.Export;
import dev.pergola.ExportWriting;
import dev.pergola.GraphFiles;
import dev.pergola.PergolaException;
import dev.pergola.http.wire.ExportFrames;
import dev.pergola.http.wire.ExportReply;
import dev.pergola.http.wire.Headers;
import dev.pergola.http.wire.ImportParameters;
import dev.pergola.http.wire.ImportReply;
import dev.pergola.http.wire.Problem;
import dev.pergola.operations.Progress;
import dev.pergola.query.export.ExportFiles;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Imports and exports on a server, of files that this machine reads and writes. An interrupt cancels them. */
final class RemoteFiles implements GraphFiles {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Transport transport;

    RemoteFiles(Transport transport) {
        this.transport = transport;
    }

    @Override
    @SuppressWarnings({"ReferenceEquality", "FutureReturnValueIgnored"
    }) // If no word arrives, the import goes on by itself.
    public ImportSummary importFiles(@Nullable String graph, ImportRequest request, ImportProgress progress) {
        ImportForm form = new ImportForm(request);

        Request upload = Request.post("/import", Request.Effect.PASSING)
                .body(form.contentType(), form.content())
                .inDoubt("Run the same import again: it finishes what has begun, and repeats nothing.");
        ImportParameters.of(graph, request).forEach(upload::parameter);
        Rejects rejects = new Rejects(request);
        upload.header(Headers.PACED, String.valueOf(progress != ImportProgress.NONE));
        Runnable proceed = () -> {
            if (!Thread.currentThread().isInterrupted()) {
                transport.tell(Request.post(upload.callPath() + "/proceed", Request.Effect.NONE));
            }
        };
        return transport.lastLine(upload, line -> ImportReply.read(line, progress::advanced, rejects, proceed));
    }

    @Override
    public Export export(@Nullable String graph, ExportFormat format) {
        Request request = Request.post("/export", Request.Effect.NONE)
                .parameter("format", format.text())
                .parameter("raw", format == ExportFormat.RAW_CSV)
                .parameter("graph", graph)
                .accepting(ExportFrames.MEDIA_TYPE);
        try {
            return transport.stream(request, reply -> new Download(format, request, reply));
        } catch (PergolaException e) {
            throw e.errorCode() == ErrorCode.IO_ERROR ? causeOr(e, request) : e;
        }
    }

    /** An export has no place for an error, so the server breaks it off and is asked why. */
    private RuntimeException causeOr(RuntimeException breakage, Request export) {
        try {
            return transport.json(Request.get(export.callPath()), Problem::read).toException();
        } catch (PergolaException unknown) {
            return breakage;
        }
    }

    /** Writes the pieces of the rejects file as they come. */
    private static final class Rejects implements Consumer<byte[]> {
        private final @Nullable Path file;
        private OpenOption mode = StandardOpenOption.TRUNCATE_EXISTING;

        Rejects(ImportRequest request) {
            file = request.rejects() == null ? null : request.baseFolder().resolve(request.rejects());
        }

        @Override
        public void accept(byte[] piece) {
            if (file != null) {
                try {
                    Files.write(file, piece, StandardOpenOption.CREATE, StandardOpenOption.WRITE, mode);
                    mode = StandardOpenOption.APPEND;
                } catch (IOException e) {
                    throw DiskErrors.failed("write the rejected rows to", file, e);
                }
            }
        }
    }

    private final class Download extends ExportWriting {
        private final Request request;
        private final InputStream body;
        private final byte[] buffer = new byte[BUFFER_BYTES];

        Download(ExportFormat format, Request request, Reply reply) {
            super(
                    format,
                    reply.headers()
                            .firstValueAsLong(ExportReply.VERTICES_HEADER)
                            .orElse(0),
                    reply.headers().firstValueAsLong(ExportReply.EDGES_HEADER).orElse(0));
            this.request = request;
            this.body = reply.body();
        }

        /** Only the end of the body shows that the export is whole. */
        @Override
        protected void produce(ExportFormat format, ExportFiles files, Progress progress) throws IOException {
            InputStream bytes =
                    new ExportFrames.Reader(body, fraction -> progress.advanced("Writing " + format.text(), fraction));
            if (!format.isFolder()) {
                copy(bytes, files.next(format.text()));
                return;
            }
            try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(bytes, BUFFER_BYTES))) {
                for (ZipEntry entry; (entry = fetch(zip::getNextEntry)) != null; ) {
                    copy(zip, files.next(entry.getName()));
                }
                copy(bytes, OutputStream.nullOutputStream());
            }
        }

        @Override
        protected void release() {
            IOUtils.closeQuietly(body);
        }

        private void copy(InputStream from, OutputStream to) throws IOException {
            for (int length; (length = fetch(() -> from.readNBytes(buffer, 0, buffer.length))) > 0; ) {
                to.write(buffer, 0, length);
            }
        }

        private <T> T fetch(IOSupplier<T> reading) {
            try {
                return reading.get();
            } catch (IOException e) {
                throw causeOr(
                        new CodedException(
                                ErrorCode.IO_ERROR, "The export broke off (" + e.getMessage() + "). Export again.", e),
                        request);
            }
        }
    }
}
