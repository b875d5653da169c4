package dev.pergola.http.client;

import dev.pergola.Export;
import dev.pergola.ExportWriting;
import dev.pergola.GraphFiles;
import dev.pergola.PergolaException;
import dev.pergola.http.wire.ExportReply;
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

/** Imports and exports on a server, of files that this machine reads and writes. An interrupt hangs up. */
final class RemoteFiles implements GraphFiles {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Transport transport;

    RemoteFiles(Transport transport) {
        this.transport = transport;
    }

    @Override
    public ImportSummary importFiles(@Nullable String graph, ImportRequest request, ImportProgress progress) {
        ImportForm form = new ImportForm(request);
        progress.advanced("Sending the files", 0);
        Request upload = Request.post("/import", Request.Effect.PASSING)
                .body(form.contentType(), form.content())
                .inDoubt("Run the same import again: it finishes what has begun, and repeats nothing.");
        ImportParameters.of(graph, request).forEach(upload::parameter);
        Rejects rejects = new Rejects(request);
        return transport.lastLine(upload, line -> ImportReply.read(line, progress::advanced, rejects));
    }

    @Override
    public Export export(@Nullable String graph, ExportFormat format) {
        Request request = Request.post("/export", Request.Effect.NONE)
                .parameter("format", format.text())
                .parameter("raw", format == ExportFormat.RAW_CSV)
                .parameter("graph", graph)
                .accepting(ExportReply.mediaType(format));
        try {
            return transport.stream(request, reply -> new Download(format, request, reply));
        } catch (PergolaException e) {
            throw e.errorCode() == ErrorCode.IO_ERROR ? causeOr(e, request) : e;
        }
    }

    /** An export has no place for an error, so the server breaks it off and is asked why. */
    private RuntimeException causeOr(RuntimeException breakage, Request export) {
        try {
            return transport
                    .json(Request.get("/calls" + Request.segment(export.callName())), Problem::read)
                    .toException();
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
        private long received;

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
            if (!format.isFolder()) {
                copy(body, files.next(format.text()), progress);
                return;
            }
            try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(body, BUFFER_BYTES))) {
                for (ZipEntry entry; (entry = fetch(zip::getNextEntry)) != null; ) {
                    copy(zip, files.next(entry.getName()), progress);
                }
                copy(body, OutputStream.nullOutputStream(), progress);
            }
        }

        @Override
        protected void release() {
            IOUtils.closeQuietly(body);
        }

        private void copy(InputStream from, OutputStream to, Progress progress) throws IOException {
            for (int length; (length = fetch(() -> from.readNBytes(buffer, 0, buffer.length))) > 0; ) {
                to.write(buffer, 0, length);
                received += length;
                progress.advanced("received " + (received >> 20) + " MiB", Progress.UNKNOWN);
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
