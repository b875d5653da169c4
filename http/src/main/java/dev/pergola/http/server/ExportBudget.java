package dev.pergola.http.server;

import dev.pergola.Export;
import dev.pergola.operations.Progress;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import dev.pergola.storage.error.CodedException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;

/**
 * Holds an export to the server's ceiling, as the query that returns the whole graph would be: each element is a row,
 * and waiting for the client takes none of its time.
 */
final class ExportBudget extends OutputStream implements Progress {
    private final OutputStream out;
    private final Progress listener;
    private final Budget ceiling;
    private final Timeline timeline;
    private long written;

    ExportBudget(OutputStream out, Progress listener, Budget ceiling, Timeline timeline) {
        this.out = out;
        this.listener = listener;
        this.ceiling = ceiling;
        this.timeline = timeline;
    }

    /** Closes the export and throws, if it has too many elements. */
    static Export admit(Export export, Budget ceiling) {
        if (export.vertices() + export.edges() > ceiling.maxRows()) {
            export.close();
            throw exceeded(Limit.ROWS, ceiling);
        }
        return export;
    }

    @Override
    public void advanced(String stage, double fraction) {
        if (TimeUnit.NANOSECONDS.toMillis(timeline.busyNanos()) > ceiling.timeoutMs()) {
            throw exceeded(Limit.TIMEOUT, ceiling);
        }
        listener.advanced(stage, fraction);
    }

    @Override
    public void write(int single) throws IOException {
        write(new byte[] {(byte) single}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int count) throws IOException {
        written += count;
        if (written > ceiling.maxBytes()) {
            throw exceeded(Limit.BYTES, ceiling);
        }
        timeline.rest();
        out.write(bytes, from, count);
        timeline.resume();
    }

    private static CodedException exceeded(Limit limit, Budget ceiling) {
        return new CodedException(
                limit.errorCode(),
                "The export needs more than " + ceiling.get(limit) + " " + limit.unit() + ". Raise " + limit.key()
                        + " in the server's ceiling, or export from a restored backup.");
    }
}
