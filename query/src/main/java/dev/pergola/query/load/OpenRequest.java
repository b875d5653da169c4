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

    private final @Nullable RejectsFile rejects;
    private List<InputFile> files = List.of();

    OpenRequest(ImportRequest request, Findings findings, Path scratch) {
        this.request = request;
        this.findings = findings;
        temporary = new TemporaryFiles(scratch);
        rejects = request.rejects() == null ? null : new RejectsFile(request.rejects(), request, findings, scratch);
        try {
            sources = new Sources(request, findings, temporary);
        } catch (RuntimeException e) {
            temporary.close();
            throw e;
        }
    }

    /** Comes once. */
    InputTables tables(Contents unnamed, LongConsumer moreBytesParsed) {
        InputTables tables = new InputTables(this, unnamed, moreBytesParsed);
        files = tables.all().stream().map(InputTables.Found::file).toList();
        return tables;
    }

    void writeRejects() {
        if (rejects != null) {
            rejects.write(files);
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
