package dev.pergola.http.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.PergolaException;
import dev.pergola.Row;
import dev.pergola.Rows;
import dev.pergola.Summary;
import dev.pergola.http.wire.ReplyLine;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cursor over an NDJSON reply. The result is whole only if its last line says so. */
final class RemoteRows implements Rows {
    private record RemoteRow(List<String> columns, List<@Nullable Object> values) implements Row {}

    private final InputStream body;
    private final BufferedReader lines;
    private List<String> columns = List.of();
    private @Nullable Row current;
    private @Nullable Summary summary;
    private @Nullable PergolaException failure;
    private volatile boolean closed;

    private RemoteRows(InputStream body) {
        this.body = body;
        // Through a channel, since on JDK 17 the body's own stream ignores an interrupt.
        this.lines = new BufferedReader(Channels.newReader(Channels.newChannel(body), UTF_8));
    }

    static RemoteRows open(InputStream body) {
        RemoteRows rows = new RemoteRows(body);
        if (!(rows.readLine() instanceof ReplyLine.Columns header)) {
            throw rows.cutShort("it does not start with its columns");
        }
        rows.columns = header.names();
        return rows;
    }

    @Override
    public boolean next() {
        current = null;
        if (failure != null) {
            throw failure;
        } else if (summary != null) {
            return false;
        }
        ReplyLine line = readLine();
        if (line instanceof ReplyLine.Values row) {
            current = new RemoteRow(columns, row.values());
            return true;
        } else if (line instanceof ReplyLine.Done done) {
            summary = done.summary();
            return false;
        }
        throw line instanceof ReplyLine.Failed failed
                ? fail(failed.problem().toException())
                : cutShort("it names its columns twice");
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public List<@Nullable Object> values() {
        return row().values();
    }

    @Override
    public Row row() {
        if (current == null) {
            throw new PergolaException(ErrorCode.INVALID_ARGUMENT, "The cursor is not on a row. Call next first.");
        }
        return current;
    }

    @Override
    public Summary summary() {
        if (summary == null) {
            throw new PergolaException(ErrorCode.INVALID_ARGUMENT, "The summary is known once next returns false.");
        }
        return summary;
    }

    @Override
    public void close() {
        closed = true;
        try {
            body.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ReplyLine readLine() {
        try {
            String line = closed ? null : lines.readLine();
            if (line == null) {
                throw cutShort("it has no last line");
            }
            return ReplyLine.read(line);
        } catch (IOException | CodedException e) {
            if (e instanceof ClosedByInterruptException) {
                close();
            }
            throw cutShort(String.valueOf(e.getMessage()));
        }
    }

    private PergolaException cutShort(String reason) {
        return fail(
                closed
                        ? new PergolaException(ErrorCode.CANCELLED, "The query was cancelled.")
                        : new PergolaException(
                                ErrorCode.IO_ERROR, "The server's reply is not whole (" + reason + "). Ask again."));
    }

    private PergolaException fail(PergolaException error) {
        failure = error;
        close();
        return error;
    }
}
