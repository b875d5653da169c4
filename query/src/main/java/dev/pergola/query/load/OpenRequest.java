package dev.pergola.query.load;

import dev.pergola.query.load.table.Contents;
import dev.pergola.query.load.table.TemporaryFiles;
import dev.pergola.storage.bulk.Findings;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A request's files, and what is kept on disk while they are read. */
final class OpenRequest implements AutoCloseable {
    final ImportRequest request;
    final Findings findings;
    final TemporaryFiles temporary;
    final Sources sources;
    final Digests digests;

    private final @Nullable RejectsFile rejects;

    OpenRequest(ImportRequest request, Findings findings, Path scratch) {
        this.request = request;
        this.findings = findings;
        digests = new Digests(request);
        temporary = new TemporaryFiles(scratch);
        rejects = request.rejects() == null ? null : new RejectsFile(request.rejects(), request, findings, scratch);
        try {
            sources = new Sources(request, findings, temporary, digests);
        } catch (RuntimeException e) {
            temporary.close();
            throw e;
        }
    }

    /** Comes once. */
    InputTables tables(Contents unnamed, LongConsumer moreBytesParsed) {
        return new InputTables(this, unnamed, moreBytesParsed);
    }

    /** The tables are in the order of their files' numbers. */
    void writeRejects(List<? extends TypedTable> tables) {
        if (rejects != null) {
            rejects.write(tables);
        }
    }

    @Override
    public void close() {
        try (temporary) {
            if (rejects != null) {
                rejects.close();
            }
        }
    }
}
