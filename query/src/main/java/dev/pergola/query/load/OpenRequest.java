package dev.pergola.query.load;

import dev.pergola.query.load.table.TemporaryFiles;
import dev.pergola.storage.bulk.Findings;
import java.nio.file.Path;

/** A request's files, and what is kept on disk while they are read. */
final class OpenRequest implements AutoCloseable {
    final ImportRequest request;
    final Findings findings;
    final TemporaryFiles temporary;
    final Sources sources;

    OpenRequest(ImportRequest request, Findings findings, Path scratch) {
        this.request = request;
        this.findings = findings;
        temporary = new TemporaryFiles(scratch);
        try {
            sources = new Sources(request, findings, temporary);
        } catch (RuntimeException e) {
            temporary.close();
            throw e;
        }
    }

    void writeRejects() {}

    @Override
    public void close() {
        temporary.close();
    }
}
